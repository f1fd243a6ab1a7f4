/* A box by its edges, indexed by axis so that one piece of code serves both. */
#ifndef MOTH_COLLISION_BOUNDS_H
#define MOTH_COLLISION_BOUNDS_H
#include <stdbool.h>

#include "base/geometry.h"

enum { MOTH_X, MOTH_Y };

typedef struct {
  double low[2], high[2];
} MothBounds;

static inline MothBounds moth_bounds_at(const double position[2], const double size[2]) {
  return (MothBounds){{position[0], position[1]}, {position[0] + size[0], position[1] + size[1]}};
}

static inline MothBounds moth_bounds_of(MothRect box) {
  return (MothBounds){{box.x, box.y}, {box.x + box.width, box.y + box.height}};
}

static inline MothBounds moth_bounds_join(const MothBounds *a, const MothBounds *b) {
  return (MothBounds){{moth_min(a->low[0], b->low[0]), moth_min(a->low[1], b->low[1])},
                      {moth_max(a->high[0], b->high[0]), moth_max(a->high[1], b->high[1])}};
}

static inline MothBounds moth_bounds_grow(const MothBounds *a, double margin) {
  return (MothBounds){{a->low[0] - margin, a->low[1] - margin}, {a->high[0] + margin, a->high[1] + margin}};
}

static inline bool moth_bounds_contain(const MothBounds *outer, const MothBounds *inner) {
  return moth_min(moth_min(inner->low[0] - outer->low[0], inner->low[1] - outer->low[1]),
                  moth_min(outer->high[0] - inner->high[0], outer->high[1] - inner->high[1])) >= 0;
}

/* How far one must move along the axis to clear the other; negative when there is a gap. */
static inline double moth_bounds_depth(const MothBounds *a, const MothBounds *b, int axis) {
  return moth_min(a->high[axis] - b->low[axis], b->high[axis] - a->low[axis]);
}

/* The length that the two share along the axis. */
static inline double moth_bounds_share(const MothBounds *a, const MothBounds *b, int axis) {
  return moth_min(a->high[axis], b->high[axis]) - moth_max(a->low[axis], b->low[axis]);
}

/* By more than `tolerance`. It has no branches, which the index's inner loop could not predict. */
static inline bool moth_bounds_overlap(const MothBounds *a, const MothBounds *b, double tolerance) {
  return moth_min(moth_bounds_depth(a, b, MOTH_X), moth_bounds_depth(a, b, MOTH_Y)) > tolerance;
}
#endif
