/* A move is a series of straight legs, each ending at the goal or flush against what blocks it. */
#include <math.h>

#include "collision/state.h"
#include "collision/sweep.h"

enum { MOST_LEGS = 256, MOST_ESCAPES = 4, LOOK_AHEAD_SIZES = 16, LOOK_AHEAD_GROWTH = 16 };

typedef struct {
  MothWorld *world;
  MothBodySlot slot;
  const MothBody *body;
  MothContactList *contacts; /* NULL to record none */
  double position[2], goal[2];
  double drop_line; /* one-way platforms no lower than this are ignored */
  bool is_ghost;    /* nothing blocks it */
  bool has_bounced;
  bool is_out_of_memory;
} Move;

/* How a leg ended. */
typedef struct {
  double time, tolerance;
  int normal[2]; /* both 0 when it reached the goal */
  double stop[2];
} Impact;

static Move begin_move(MothWorld *world, MothBodySlot slot) {
  const MothBounds *bounds = moth_body_get_bounds(world, slot);
  const MothBody *body = &world->bodies[slot];
  return (Move){.world = world,
                .slot = slot,
                .body = body,
                .position = {bounds->low[0], bounds->low[1]},
                .goal = {bounds->low[0], bounds->low[1]},
                .drop_line = body->traits.is_dropping ? bounds->high[1] + moth_sweep_get_tolerance(bounds) : -INFINITY};
}

/* Keeps, of the grid's finds, those that the body meets. */
static size_t keep_met(const Move *move, size_t found_count) {
  uint32_t *found = move->world->grid.found;
  size_t count = 0;
  for (size_t i = 0; i < found_count; i++)
    if (found[i] != move->slot && moth_body_is_in(&move->world->bodies[found[i]], move->body->traits.mask))
      found[count++] = found[i];
  return count;
}

static bool is_blocked_by(const Move *move, const MothSweep *sweep, MothBodySlot other, MothHit *hit) {
  MothBodyKind kind = move->world->bodies[other].traits.kind;
  const MothBounds *bounds = moth_body_get_bounds(move->world, other);
  if (move->is_ghost || kind == MOTH_BODY_SENSOR || !moth_sweep_hit(sweep, bounds, hit)) return false;
  return kind == MOTH_BODY_SOLID ||
         (hit->axis == MOTH_Y && sweep->delta[1] > 0 && !hit->is_inside && bounds->low[1] > move->drop_line);
}

/* A body is reported once in a move, except that each bounce off it counts. */
static void record(Move *move, MothBodySlot other, double time, int axis, int normal) {
  MothBody *body = &move->world->bodies[other];
  if (!move->contacts || (body->stamp == move->world->stamp && !(normal && move->has_bounced))) return;
  body->stamp = move->world->stamp;
  MothContact *contact = moth_contacts_add(move->contacts, move->world, other, time);
  if (contact)
    contact->normal[axis] = (int8_t)normal;
  else
    move->is_out_of_memory = true;
}

/* Returns the time of the first hit, or infinity, and leaves the bodies near the way there in the grid's finds. A long
 * leg looks further and further ahead, so that its cost follows the distance it really travels. */
static double find_first_hit(const Move *move, const MothSweep *sweep, size_t *count) {
  MothGrid *grid = &move->world->grid;
  const double *size = move->body->size;
  double length = moth_max(fabs(sweep->delta[0]), fabs(sweep->delta[1]));
  double sight = moth_max(moth_min(size[0], size[1]), 1) * LOOK_AHEAD_SIZES;
  for (;; sight *= LOOK_AHEAD_GROWTH) {
    double part = sight < length ? sight / length : 1, first = INFINITY;
    MothBounds end = sweep->end;
    if (part < 1) {
      end = moth_bounds_at(
          (double[]){move->position[0] + sweep->delta[0] * part, move->position[1] + sweep->delta[1] * part}, size);
    }
    *count = keep_met(move, moth_grid_find_along(grid, &sweep->start, &end));
    for (size_t i = 0; i < *count; i++) {
      MothHit hit;
      if (is_blocked_by(move, sweep, grid->found[i], &hit)) first = moth_min(first, hit.time);
    }
    if (part == 1 || first < part / 2) return first;
  }
}

/* Stops at every face, or every corner, that is met at the impact's time. */
static void meet_obstacles(Move *move, const MothSweep *sweep, size_t count, bool corners, Impact *impact) {
  for (size_t i = 0; i < count; i++) {
    MothBodySlot other = move->world->grid.found[i];
    MothHit hit;
    if (!is_blocked_by(move, sweep, other, &hit) || hit.is_corner != corners) continue;
    int axis = hit.axis, normal = sweep->delta[axis] > 0 ? -1 : 1;
    if ((hit.time - impact->time) * fabs(sweep->delta[axis]) > sweep->tolerance) continue;
    double stop = hit.is_inside ? move->position[axis]
                                : moth_sweep_get_flush(moth_body_get_bounds(move->world, other), axis, normal,
                                                       move->body->size[axis]);
    if (!impact->normal[axis] || (stop - impact->stop[axis]) * normal > 0) impact->stop[axis] = stop;
    impact->normal[axis] = normal;
    record(move, other, impact->time, axis, normal);
  }
}

static void record_crossings(Move *move, const MothSweep *sweep, size_t count, double until) {
  for (size_t i = 0; i < count; i++) {
    MothBodySlot other = move->world->grid.found[i];
    MothBodyKind kind = move->world->bodies[other].traits.kind;
    bool is_passable = move->is_ghost || kind == MOTH_BODY_SENSOR;
    if (!is_passable && kind == MOTH_BODY_ONE_WAY) continue;
    double time; /* a solid counts only if the leg starts inside it */
    if (moth_sweep_cross(sweep, moth_body_get_bounds(move->world, other), is_passable ? until : 0, &time))
      record(move, other, time, MOTH_X, 0);
  }
}

static Impact run_leg(Move *move) {
  MothSweep sweep = moth_sweep_make(move->position, move->goal, move->body->size);
  size_t count, first_contact = move->contacts ? move->contacts->count : 0;
  Impact impact = {.time = find_first_hit(move, &sweep, &count),
                   .tolerance = sweep.tolerance,
                   .stop = {move->goal[0], move->goal[1]}};
  if (impact.time <= 1) {
    for (int axis = 0; axis < 2; axis++) impact.stop[axis] = move->position[axis] + sweep.delta[axis] * impact.time;
    /* Faces come first: the corner of the next tile along a wall is not an obstacle. */
    meet_obstacles(move, &sweep, count, false, &impact);
    if (!impact.normal[0] && !impact.normal[1]) meet_obstacles(move, &sweep, count, true, &impact);
  }
  if (move->contacts) {
    record_crossings(move, &sweep, count, moth_min(impact.time, 1));
    moth_contacts_sort(move->contacts, first_contact);
  }
  memcpy(move->position, impact.stop, sizeof impact.stop);
  return impact;
}

/* Of the solids that the body is partly inside and not already leaving, the one that it overlaps most; or 0. */
static MothBodySlot find_trap(const Move *move, const double delta[2], MothExit *exit) {
  MothWorld *world = move->world;
  MothBounds box = moth_bounds_at(move->position, move->body->size);
  double tolerance = moth_sweep_get_tolerance(&box), most = 0;
  MothBodySlot trap = 0;
  for (size_t i = 0, count = keep_met(move, moth_grid_find(&world->grid, &box)); i < count; i++) {
    MothBodySlot other = world->grid.found[i];
    const MothBounds *bounds = moth_body_get_bounds(world, other);
    MothExit way;
    if (world->bodies[other].traits.kind != MOTH_BODY_SOLID || !moth_bounds_overlap(&box, bounds, tolerance)) continue;
    if (!moth_sweep_find_exit(&box, bounds, &way) || delta[way.axis] * way.sign > 0) continue;
    double area = moth_bounds_share(&box, bounds, MOTH_X) * moth_bounds_share(&box, bounds, MOTH_Y);
    if (trap && (area < most || (area == most && world->bodies[other].serial > world->bodies[trap].serial))) continue;
    trap = other;
    most = area;
    *exit = way;
  }
  return trap;
}

/* Lifts the body out of what it has sunk into, where it would otherwise catch on every seam. */
static void escape(Move *move, const double delta[2]) {
  for (int i = 0; i < MOST_ESCAPES; i++) {
    MothExit exit = {0};
    MothBodySlot trap = find_trap(move, delta, &exit);
    if (!trap) return;
    int axis = exit.axis;
    Move lift = *move;
    lift.contacts = NULL;
    memcpy(lift.goal, move->position, sizeof lift.goal);
    lift.goal[axis] =
        moth_sweep_get_flush(moth_body_get_bounds(move->world, trap), axis, exit.sign, move->body->size[axis]);
    Impact impact = run_leg(&lift);
    record(move, trap, 0, axis, exit.sign);
    move->position[axis] = lift.position[axis];
    move->goal[axis] = lift.position[axis] + delta[axis];
    if (impact.normal[axis]) return;
  }
}

static void run_legs(Move *move, MothResponse response) {
  uint64_t work_limit = move->world->grid.work + MOTH_MOVE_WORK;
  double last_stop[2] = {INFINITY, INFINITY};
  for (int leg = 0; leg < MOST_LEGS; leg++) {
    Impact impact = run_leg(move);
    if (response == MOTH_MOVE_STOP || (!impact.normal[0] && !impact.normal[1])) return;
    for (int axis = 0; axis < 2; axis++) {
      if (!impact.normal[axis]) continue;
      /* With no room to bounce in, it slides. */
      bool bounces = response == MOTH_MOVE_BOUNCE && fabs(impact.stop[axis] - last_stop[axis]) > impact.tolerance;
      move->goal[axis] = impact.stop[axis] + (bounces ? impact.stop[axis] - move->goal[axis] : 0);
      move->has_bounced |= bounces;
      last_stop[axis] = impact.stop[axis];
    }
    if (move->goal[0] == move->position[0] && move->goal[1] == move->position[1]) return;
    MothBounds end = moth_bounds_at(move->goal, move->body->size);
    if (move->has_bounced && (move->world->grid.work > work_limit || !moth_world_fits(&end))) return;
  }
}

double moth_body_trace(MothWorld *world, MothBodySlot slot, int axis, double goal) {
  Move move = begin_move(world, slot);
  move.goal[axis] = goal;
  run_leg(&move);
  return move.position[axis];
}

static void forget_escaped_crusher(MothWorld *world, MothBodySlot slot) {
  MothBody *body = &world->bodies[slot];
  const MothBounds *bounds = moth_body_get_bounds(world, slot), *crusher = moth_body_get_bounds(world, body->crusher);
  if (world->bodies[body->crusher].serial != body->crusher_serial || !moth_bounds_overlap(bounds, crusher, 0))
    body->crusher_serial = 0;
}

/* Replaces `goal` with where the body ends. Kept out of line, so that the common case stays small. */
__attribute__((noinline)) static bool resolve(MothWorld *world, MothBodySlot slot, double dx, double dy,
                                              MothResponse response, double goal[2]) {
  Move move = begin_move(world, slot);
  move.contacts = &world->bodies[slot].contacts;
  move.is_ghost = response == MOTH_MOVE_CROSS || response == MOTH_MOVE_PUSH;
  memcpy(move.goal, goal, sizeof move.goal);
  world->stamp++;
  if (!move.is_ghost) escape(&move, (double[]){dx, dy});
  run_legs(&move, response);
  memcpy(goal, move.position, sizeof move.position);
  return !move.is_out_of_memory;
}

bool moth_world_move(MothWorld *world, MothBodySlot slot, double dx, double dy, MothResponse response,
                     MothMoveResult *out) {
  MothBody *body = &world->bodies[slot];
  const MothBounds *start = moth_body_get_bounds(world, slot);
  double goal[2] = {start->low[0] + dx, start->low[1] + dy};
  MothBounds end = moth_bounds_at(goal, body->size);
  if (!moth_world_fits(&end)) return moth_world_fail_extent();
  if (body->crusher_serial) forget_escaped_crusher(world, slot);
  body->contacts.count = 0;
  if (response == MOTH_MOVE_PUSH) {
    if (!resolve(world, slot, dx, dy, response, goal) || !moth_body_push(world, slot, goal)) return false;
  } else if (!moth_body_glide(world, slot, &end)) {
    if (!resolve(world, slot, dx, dy, response, goal)) return false;
    moth_body_place(world, slot, goal);
  }
  if (response <= MOTH_MOVE_BOUNCE && body->traits.pushable == MOTH_PUSHABLE_ONCE_MOVED)
    body->traits.pushable = MOTH_PUSHABLE_ALWAYS;
  if (body->traits.is_dropping && dy != 0) body->traits.is_dropping = false;
  *out = (MothMoveResult){{goal[0], goal[1]}, body->contacts.count};
  return true;
}
