/* A body in the open claims the space ahead of it, and the grid holds that claim instead of its box. A claim overlaps
 * no other body or claim, so a move that stays inside it needs no search. */
#include <math.h>

#include "collision/state.h"

enum { MOVES_CLAIMED = 8, LONGEST_GLIDE_SIZES = 16 };

void moth_body_drop_claim(MothWorld *world, MothBodySlot slot) {
  MothBody *body = &world->bodies[slot];
  if (!body->has_claim) return;
  body->has_claim = false;
  world->claim_count--;
  moth_grid_move(&world->grid, slot, &body->bounds);
}

void moth_body_place(MothWorld *world, MothBodySlot slot, const double position[2]) {
  MothBody *body = &world->bodies[slot];
  moth_body_drop_claim(world, slot);
  body->bounds = moth_bounds_at(position, body->size);
  moth_grid_move(&world->grid, slot, &body->bounds);
  moth_world_mix(world, body->serial, position);
  size_t count = world->claim_count > 0 ? moth_grid_find(&world->grid, &body->bounds) : 0;
  for (size_t i = 0; i < count; i++) moth_body_drop_claim(world, world->grid.found[i]);
}

/* Cuts the claim short of `other`, which `box` does not overlap, on the axis that leaves it more room. */
static void trim(MothBounds *claim, const MothBounds *box, const MothBounds *other) {
  int axis = moth_bounds_depth(box, other, MOTH_X) < moth_bounds_depth(box, other, MOTH_Y) ? MOTH_X : MOTH_Y;
  if (other->low[axis] >= box->high[axis])
    claim->high[axis] = moth_min(claim->high[axis], other->low[axis]);
  else
    claim->low[axis] = moth_max(claim->low[axis], other->high[axis]);
}

static bool renew_claim(MothWorld *world, MothBodySlot slot, const MothBounds *end) {
  MothBody *body = &world->bodies[slot];
  double thickness = moth_min(body->size[0], body->size[1]);
  double dx = end->low[0] - body->bounds.low[0], dy = end->low[1] - body->bounds.low[1];
  double length = moth_max(fabs(dx), fabs(dy));
  if (length > thickness * LONGEST_GLIDE_SIZES) return false;
  double moves = moth_min(thickness / length, MOVES_CLAIMED);
  MothBounds ahead = moth_bounds_at((double[]){end->low[0] + dx * moves, end->low[1] + dy * moves}, body->size);
  MothBounds way = moth_bounds_join(&body->bounds, end), claim = moth_bounds_join(end, &ahead);
  MothBounds area = moth_bounds_join(&way, &claim);
  for (size_t i = 0, count = moth_grid_find(&world->grid, &area); i < count; i++) {
    MothBodySlot other = world->grid.found[i];
    const MothBounds *held = &world->grid.entries[other].bounds;
    if (other == slot) continue;
    if (moth_bounds_overlap(&way, held, 0)) {
      if (moth_bounds_overlap(&way, moth_body_get_bounds(world, other), 0)) return false;
      moth_body_drop_claim(world, other);
    }
    trim(&claim, end, held);
  }
  world->claim_count += !body->has_claim;
  body->has_claim = true;
  moth_grid_move(&world->grid, slot, &claim);
  return true;
}

bool moth_body_glide(MothWorld *world, MothBodySlot slot, const MothBounds *end) {
  MothBody *body = &world->bodies[slot];
  bool is_claimed = body->has_claim && moth_bounds_contain(&world->grid.entries[slot].bounds, end);
  if (!is_claimed && !renew_claim(world, slot, end)) return false;
  body->bounds = *end;
  moth_world_mix(world, body->serial, end->low);
  return true;
}
