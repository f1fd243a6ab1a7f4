/* One box moving in a straight line past one that stands still. Time runs from 0 to 1 over the line. */
#ifndef MOTH_COLLISION_SWEEP_H
#define MOTH_COLLISION_SWEEP_H
#include "collision/bounds.h"

typedef struct {
  MothBounds start, end;
  double delta[2];
  double tolerance; /* an overlap no deeper than this is rounding, and counts as touching */
} MothSweep;

typedef struct {
  double time;
  int axis;       /* of the face that was met */
  bool is_corner; /* only the corners met, which is taken for a floor or ceiling unless a face is met too */
  bool is_inside; /* the boxes overlapped from the start */
} MothHit;

/* The shortest way out of an overlap. */
typedef struct {
  int axis, sign;
} MothExit;

double moth_sweep_get_tolerance(const MothBounds *box);
MothSweep moth_sweep_make(const double from[2], const double to[2], const double size[2]);
/* Whether a solid `other` blocks the sweep. One that it starts in blocks only a move against the way out. */
bool moth_sweep_hit(const MothSweep *sweep, const MothBounds *other, MothHit *hit);
/* Whether the boxes overlap at some time before `until`, and from when. */
bool moth_sweep_cross(const MothSweep *sweep, const MothBounds *other, double until, double *time);
/* False when the box is buried, with no side that is plainly the way out. */
bool moth_sweep_find_exit(const MothBounds *box, const MothBounds *other, MothExit *exit);
/* Where a box of `size` lies flush against the side of `other` that faces `sign`, never overlapping it by rounding. */
double moth_sweep_get_flush(const MothBounds *other, int axis, int sign, double size);
/* Whether a segment passes through `other`, whose low edges count as inside. `hit->is_inside` if it starts there. */
bool moth_sweep_ray(const double from[2], const double to[2], const MothBounds *other, MothHit *hit);
#endif
