/* Moving platforms. One goes across and then up or down; on each axis it pushes what is ahead, which pushes in turn,
 * and whatever moves takes its riders along. */
#include <math.h>

#include "collision/state.h"
#include "collision/sweep.h"

enum { LONGEST_CHAIN = 64 };

typedef struct {
  MothWorld *world;
  MothBodySlot platform;
  int axis, sign;
  uint64_t moved, stuck; /* stamps */
  uint64_t work_limit;
} Push;

static bool advance(const Push *push, MothBodySlot slot, double goal, bool is_forced, int depth);

static bool yields_to(const Push *push, MothBodySlot slot, MothBodySlot pusher) {
  const MothBody *body = &push->world->bodies[slot], *other = &push->world->bodies[pusher];
  return slot != pusher && slot != push->platform && body->traits.pushable == MOTH_PUSHABLE_ALWAYS &&
         moth_body_is_in(other, body->traits.mask) &&
         !(body->traits.is_dropping && other->traits.kind == MOTH_BODY_ONE_WAY);
}

/* Adds to the world's results, used as a stack, the bodies in the area that yield. The foremost come first, so that
 * none is held up by one that has yet to move. */
static bool stack_yielding(const Push *push, MothBodySlot pusher, const MothBounds *area) {
  MothWorld *world = push->world;
  size_t first = world->results.count;
  for (size_t i = 0, count = moth_grid_find(&world->grid, area); i < count; i++) {
    MothBodySlot slot = world->grid.found[i];
    double order = -push->sign * moth_body_get_bounds(world, slot)->low[push->axis];
    if (yields_to(push, slot, pusher) && !moth_contacts_add(&world->results, world, slot, order)) return false;
  }
  moth_contacts_sort(&world->results, first);
  return true;
}

static bool is_ahead(const Push *push, const MothBounds *pusher, const MothBounds *other) {
  int axis = push->axis;
  double gap = push->sign > 0 ? other->low[axis] - pusher->high[axis] : pusher->low[axis] - other->high[axis];
  double tolerance = moth_sweep_get_tolerance(other);
  return gap >= -tolerance && moth_bounds_depth(pusher, other, !axis) > tolerance;
}

static bool push_ahead(const Push *push, MothBodySlot slot, const MothBounds *end, int depth) {
  MothWorld *world = push->world;
  const MothBody *pusher = &world->bodies[slot];
  bool is_solid = pusher->traits.kind == MOTH_BODY_SOLID;
  if (!is_solid && !(pusher->traits.kind == MOTH_BODY_ONE_WAY && push->axis == MOTH_Y && push->sign < 0)) return true;
  const MothBounds *start = moth_body_get_bounds(world, slot);
  MothBounds area = moth_bounds_join(start, end);
  size_t first = world->results.count;
  if (!stack_yielding(push, slot, &area)) return false;
  for (size_t i = first, last = world->results.count; i < last; i++) {
    MothBodySlot other = world->results.items[i].slot;
    MothBody *body = &world->bodies[other];
    const MothBounds *bounds = moth_body_get_bounds(world, other);
    if (!is_ahead(push, start, bounds) || !moth_bounds_overlap(&area, bounds, 0)) continue;
    double goal = moth_sweep_get_flush(end, push->axis, push->sign, body->size[push->axis]);
    if (body->stamp != push->stuck && !advance(push, other, goal, true, depth + 1)) return false;
    if (body->stamp == push->stuck && is_solid && slot == push->platform) {
      body->crusher = slot;
      body->crusher_serial = pusher->serial;
    }
  }
  world->results.count = first;
  return true;
}

/* A body that stands on several things rides only its ground, so that it is never carried twice. */
static bool stack_riders(const Push *push, MothBodySlot slot) {
  MothWorld *world = push->world;
  const MothBounds *bounds = moth_body_get_bounds(world, slot);
  MothBounds top = {{bounds->low[0], bounds->low[1]}, {bounds->high[0], bounds->low[1]}};
  MothBounds area = moth_bounds_grow(&top, 2 * moth_sweep_get_tolerance(bounds));
  size_t first = world->results.count, kept = first;
  if (!stack_yielding(push, slot, &area)) return false;
  for (size_t i = first; i < world->results.count; i++)
    if (moth_world_find_ground(world, world->results.items[i].slot) == slot)
      world->results.items[kept++] = world->results.items[i];
  world->results.count = kept;
  return true;
}

static bool carry_riders(const Push *push, MothBodySlot slot, size_t first, double distance, int depth) {
  MothWorld *world = push->world;
  for (size_t i = first, last = world->results.count; i < last; i++) {
    MothBodySlot rider = world->results.items[i].slot;
    const MothBody *body = &world->bodies[rider];
    if (body->stamp == push->moved || body->stamp == push->stuck) continue;
    double goal = push->axis == MOTH_X
                      ? moth_body_get_bounds(world, rider)->low[0] + distance
                      : moth_sweep_get_flush(moth_body_get_bounds(world, slot), MOTH_Y, -1, body->size[1]);
    if (!advance(push, rider, goal, false, depth + 1)) return false;
  }
  world->results.count = first;
  return true;
}

/* A forced body pushes what is in its way; one that is only carried stops there. */
static bool advance(const Push *push, MothBodySlot slot, double goal, bool is_forced, int depth) {
  MothWorld *world = push->world;
  MothBody *body = &world->bodies[slot];
  int axis = push->axis;
  double position[2];
  memcpy(position, moth_body_get_bounds(world, slot)->low, sizeof position);
  double from = position[axis];
  position[axis] = goal;
  MothBounds end = moth_bounds_at(position, body->size);
  bool passes_on = depth < LONGEST_CHAIN && world->grid.work < push->work_limit;
  bool is_rising = axis == MOTH_Y && push->sign < 0; /* then its riders are among those ahead */
  size_t first_rider = world->results.count;
  if (passes_on && !is_rising && !stack_riders(push, slot)) return false;
  if (passes_on && is_forced && !push_ahead(push, slot, &end, depth)) return false;
  if (slot != push->platform) {
    if (!moth_contacts_add(&world->pushed, world, slot, 0)) return false;
    position[axis] = moth_world_fits(&end) ? moth_body_trace(world, slot, axis, goal) : from;
  }
  moth_body_place(world, slot, position);
  body->stamp = is_forced && fabs(position[axis] - goal) > moth_sweep_get_tolerance(&end) ? push->stuck : push->moved;
  return carry_riders(push, slot, first_rider, position[axis] - from, depth);
}

bool moth_body_push(MothWorld *world, MothBodySlot slot, const double goal[2]) {
  world->results.count = world->pushed.count = 0;
  for (int axis = 0; axis < 2; axis++) {
    double from = moth_body_get_bounds(world, slot)->low[axis];
    if (goal[axis] == from) continue;
    world->stamp += 2;
    Push push = {.world = world,
                 .platform = slot,
                 .axis = axis,
                 .sign = goal[axis] > from ? 1 : -1,
                 .moved = world->stamp - 1,
                 .stuck = world->stamp,
                 .work_limit = world->grid.work + MOTH_MOVE_WORK};
    if (!advance(&push, slot, goal[axis], true, 0)) return false;
  }
  return true;
}

MothContacts moth_world_get_pushed(MothWorld *world) {
  MothContactList *pushed = &world->pushed;
  moth_contacts_sort(pushed, 0);
  size_t count = 0;
  for (size_t i = 0; i < pushed->count; i++) {
    bool is_repeat = count > 0 && pushed->items[count - 1].serial == pushed->items[i].serial;
    if (!is_repeat && moth_world_holds(world, &pushed->items[i])) pushed->items[count++] = pushed->items[i];
  }
  pushed->count = count;
  return (MothContacts){pushed->items, count};
}
