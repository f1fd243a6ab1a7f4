/* The inside of a world, shared by the files of this folder. */
#ifndef MOTH_COLLISION_STATE_H
#define MOTH_COLLISION_STATE_H
#include <string.h>

#include "collision/grid.h"
#include "collision/world.h"

/* Cells and boxes that one move may look at before it gives up bouncing or passing a push along: a few milliseconds. */
enum { MOTH_MOVE_WORK = 500000 };

typedef struct {
  MothContact *items;
  size_t count, capacity;
} MothContactList;

typedef struct {
  MothBounds bounds;
  double size[2];
  uint64_t serial; /* from 1; 0 in a free slot */
  MothBodyTraits traits;
  bool has_claim;
  MothContactList contacts;
  uint64_t stamp;          /* the last pass that dealt with it */
  uint64_t crusher_serial; /* 0 unless it is crushed */
  MothBodySlot crusher, next_free;
} MothBody;

struct MothWorld {
  MothGrid grid;
  MothBody *bodies;
  size_t body_capacity, count, claim_count;
  MothBodySlot last_slot, first_free;
  uint64_t last_serial, stamp, *checksum;
  MothContactList results; /* of the last query, or the bodies that a push has yet to move */
  MothContactList pushed;  /* the bodies that the last push moved */
};

static inline const MothBounds *moth_body_get_bounds(const MothWorld *world, MothBodySlot slot) {
  return &world->bodies[slot].bounds;
}

static inline bool moth_body_is_in(const MothBody *body, uint64_t mask) {
  return mask >> body->traits.layer & 1;
}

static inline bool moth_world_fits(const MothBounds *box) {
  return moth_max(moth_max(-box->low[0], box->high[0]), moth_max(-box->low[1], box->high[1])) <= MOTH_WORLD_EXTENT;
}

/* Replays store the checksum, so neither this nor what is passed to it can ever change. */
static inline void moth_world_mix(MothWorld *world, uint64_t serial, const double pair[2]) {
  uint64_t words[2], sum = *world->checksum + serial;
  memcpy(words, pair, sizeof words);
  for (int i = 0; i < 2; i++) {
    sum = (sum ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
    sum ^= sum >> 32;
  }
  *world->checksum = sum;
}

/* Puts a body anywhere. It overwrites the grid's finds. */
void moth_body_place(MothWorld *world, MothBodySlot slot, const double position[2]);
/* Moves a body to `end` and returns true, if that is near and no other body is on the way. */
bool moth_body_glide(MothWorld *world, MothBodySlot slot, const MothBounds *end);
void moth_body_drop_claim(MothWorld *world, MothBodySlot slot);

bool moth_world_fail_extent(void);
/* The new contact has no normal. NULL when memory runs out. */
MothContact *moth_contacts_add(MothContactList *list, const MothWorld *world, MothBodySlot slot, double time);
/* Sorts those from `first` on by time, then by age. */
void moth_contacts_sort(MothContactList *list, size_t first);

/* Moves a body along one axis until something blocks it, keeping its contacts as they are. Returns where it would
 * end, and does not place it. */
double moth_body_trace(MothWorld *world, MothBodySlot slot, int axis, double goal);
/* Places a platform at `goal`, carrying and pushing on the way. */
bool moth_body_push(MothWorld *world, MothBodySlot slot, const double goal[2]);
#endif
