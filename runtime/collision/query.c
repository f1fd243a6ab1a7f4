/* Questions that move nothing. */
#include <math.h>

#include "collision/state.h"
#include "collision/sweep.h"

static bool finish(MothWorld *world, MothContacts *out) {
  moth_contacts_sort(&world->results, 0);
  *out = (MothContacts){world->results.items, world->results.count};
  return true;
}

static bool query_area(MothWorld *world, MothBounds area, uint64_t mask, MothContacts *out) {
  for (int axis = 0; axis < 2; axis++) {
    area.low[axis] = moth_clamp(area.low[axis], -4 * MOTH_WORLD_EXTENT, 4 * MOTH_WORLD_EXTENT);
    area.high[axis] = moth_clamp(area.high[axis], -4 * MOTH_WORLD_EXTENT, 4 * MOTH_WORLD_EXTENT);
  }
  world->results.count = 0;
  for (size_t i = 0, count = moth_grid_find(&world->grid, &area); i < count; i++) {
    MothBodySlot slot = world->grid.found[i];
    const MothBody *body = &world->bodies[slot];
    bool is_match = moth_body_is_in(body, mask) && moth_bounds_overlap(&body->bounds, &area, 0);
    if (is_match && !moth_contacts_add(&world->results, world, slot, 0)) return false;
  }
  return finish(world, out);
}

bool moth_world_query_box(MothWorld *world, MothRect box, uint64_t mask, MothContacts *out) {
  return query_area(world, moth_bounds_of(box), mask, out);
}

/* The smallest box there is: it overlaps what starts at the point, and not what ends there. */
static MothBounds get_speck(MothVec2 point) {
  return (MothBounds){{point.x, point.y}, {nextafter(point.x, INFINITY), nextafter(point.y, INFINITY)}};
}

bool moth_world_query_point(MothWorld *world, MothVec2 point, uint64_t mask, MothContacts *out) {
  return query_area(world, get_speck(point), mask, out);
}

bool moth_world_raycast(MothWorld *world, MothVec2 from, MothVec2 to, uint64_t mask, MothContacts *out,
                        MothVec2 *reached) {
  MothBounds start = get_speck(from), end = get_speck(to);
  if (!moth_world_fits(&(MothBounds){{moth_min(from.x, to.x), moth_min(from.y, to.y)},
                                     {moth_max(from.x, to.x), moth_max(from.y, to.y)}}))
    return moth_world_fail_extent();
  world->results.count = 0;
  for (size_t i = 0, count = moth_grid_find_along(&world->grid, &start, &end); i < count; i++) {
    MothBodySlot slot = world->grid.found[i];
    MothHit hit;
    if (!moth_body_is_in(&world->bodies[slot], mask)) continue;
    if (!moth_sweep_ray(start.low, end.low, moth_body_get_bounds(world, slot), &hit)) continue;
    MothContact *contact = moth_contacts_add(&world->results, world, slot, hit.time);
    if (!contact) return false;
    if (!hit.is_inside) contact->normal[hit.axis] = end.low[hit.axis] > start.low[hit.axis] ? -1 : 1;
  }
  finish(world, out);
  double point[2] = {to.x, to.y};
  for (int axis = 0; axis < 2 && out->count > 0; axis++) {
    const MothContact *first = out->items;
    point[axis] = first->normal[axis]
                      ? moth_sweep_get_flush(moth_body_get_bounds(world, first->slot), axis, first->normal[axis], 0)
                      : start.low[axis] + (end.low[axis] - start.low[axis]) * first->time;
  }
  *reached = (MothVec2){point[0], point[1]};
  return true;
}

MothBodySlot moth_world_find_ground(MothWorld *world, MothBodySlot slot) {
  const MothBounds *box = moth_body_get_bounds(world, slot);
  double tolerance = moth_sweep_get_tolerance(box), most = 0;
  MothBounds feet = {{box->low[0], box->high[1]}, {box->high[0], box->high[1] + tolerance}};
  MothBodySlot ground = 0;
  for (size_t i = 0, count = moth_grid_find(&world->grid, &feet); i < count; i++) {
    MothBodySlot other = world->grid.found[i];
    const MothBody *body = &world->bodies[other];
    const MothBounds *bounds = moth_body_get_bounds(world, other);
    if (body->traits.kind == MOTH_BODY_SENSOR || !moth_body_is_in(body, world->bodies[slot].traits.mask)) continue;
    if (fabs(bounds->low[1] - box->high[1]) > tolerance || moth_bounds_depth(box, bounds, MOTH_X) <= tolerance)
      continue;
    double share = moth_bounds_share(box, bounds, MOTH_X);
    if (ground && (share < most || (share == most && body->serial > world->bodies[ground].serial))) continue;
    ground = other;
    most = share;
  }
  return ground;
}
