/* The life of worlds and bodies. */
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "collision/state.h"

MothWorld *moth_world_create(uint64_t *checksum) {
  MothWorld *world = moth_allocate(1, sizeof *world);
  if (world) world->checksum = checksum;
  return world;
}

void moth_world_destroy(MothWorld *world) {
  if (!world) return;
  for (MothBodySlot slot = 1; slot <= world->last_slot; slot++) moth_free(world->bodies[slot].contacts.items);
  moth_grid_free(&world->grid);
  moth_free(world->bodies);
  moth_free(world->results.items);
  moth_free(world->pushed.items);
  moth_free(world);
}

size_t moth_world_get_count(const MothWorld *world) {
  return world->count;
}

bool moth_world_fail_extent(void) {
  return moth_fail("out of range: a collision world ends %g pixels from the origin", MOTH_WORLD_EXTENT);
}

MothBodySlot moth_world_get_next_slot(const MothWorld *world) {
  return world->first_free ? world->first_free : world->last_slot + 1;
}

static bool prepare_box(MothWorld *world, MothBodySlot slot, MothRect box) {
  MothBounds bounds = moth_bounds_of(box);
  if (!moth_world_fits(&bounds)) return moth_world_fail_extent();
  return moth_grid_reserve(&world->grid, slot, (double[]){box.width, box.height});
}

static void insert_box(MothWorld *world, MothBodySlot slot, MothRect box) {
  MothBody *body = &world->bodies[slot];
  const double position[2] = {box.x, box.y};
  body->size[0] = box.width;
  body->size[1] = box.height;
  moth_grid_insert(&world->grid, slot, position, body->size);
  moth_world_mix(world, body->serial, body->size);
  moth_body_place(world, slot, position);
}

bool moth_world_add(MothWorld *world, MothRect box, MothBodyTraits traits) {
  if (world->count == MOTH_WORLD_MOST_BODIES)
    return moth_fail("a collision world holds at most %d bodies", MOTH_WORLD_MOST_BODIES);
  MothBodySlot slot = moth_world_get_next_slot(world);
  if (!prepare_box(world, slot, box) || !MOTH_RESERVE(world->bodies, world->body_capacity, slot + 1)) return false;
  if (world->first_free)
    world->first_free = world->bodies[slot].next_free;
  else
    world->last_slot = slot;
  world->count++;
  world->bodies[slot] = (MothBody){.serial = ++world->last_serial, .traits = traits};
  insert_box(world, slot, box);
  return true;
}

bool moth_world_set_box(MothWorld *world, MothBodySlot slot, MothRect box) {
  MothBody *body = &world->bodies[slot];
  if (box.width == body->size[0] && box.height == body->size[1]) {
    MothBounds bounds = moth_bounds_of(box);
    if (!moth_world_fits(&bounds)) return moth_world_fail_extent();
    moth_body_place(world, slot, bounds.low);
  } else {
    if (!prepare_box(world, slot, box)) return false;
    moth_body_drop_claim(world, slot);
    moth_grid_remove(&world->grid, slot);
    insert_box(world, slot, box);
  }
  body->crusher_serial = 0;
  return true;
}

void moth_world_remove(MothWorld *world, MothBodySlot slot) {
  MothBody *body = &world->bodies[slot];
  moth_world_mix(world, ~body->serial, body->size);
  moth_body_drop_claim(world, slot);
  moth_grid_remove(&world->grid, slot);
  moth_free(body->contacts.items);
  *body = (MothBody){.next_free = world->first_free};
  world->first_free = slot;
  world->count--;
}

MothRect moth_world_get_box(const MothWorld *world, MothBodySlot slot) {
  const double *position = moth_body_get_bounds(world, slot)->low, *size = world->bodies[slot].size;
  return (MothRect){position[0], position[1], size[0], size[1]};
}

MothBodyTraits *moth_world_get_traits(MothWorld *world, MothBodySlot slot) {
  return &world->bodies[slot].traits;
}

MothContacts moth_world_get_contacts(const MothWorld *world, MothBodySlot slot) {
  return (MothContacts){world->bodies[slot].contacts.items, world->bodies[slot].contacts.count};
}

bool moth_world_holds(const MothWorld *world, const MothContact *contact) {
  return world->bodies[contact->slot].serial == contact->serial;
}

bool moth_world_is_crushed(const MothWorld *world, MothBodySlot slot) {
  return world->bodies[slot].crusher_serial != 0;
}

MothContact *moth_contacts_add(MothContactList *list, const MothWorld *world, MothBodySlot slot, double time) {
  if (!MOTH_RESERVE(list->items, list->capacity, list->count + 1)) return NULL;
  list->items[list->count] = (MothContact){.time = time, .serial = world->bodies[slot].serial, .slot = slot};
  return &list->items[list->count++];
}

static int compare_contacts(const void *left, const void *right) {
  const MothContact *a = left, *b = right;
  if (a->time != b->time) return a->time < b->time ? -1 : 1;
  return (a->serial > b->serial) - (a->serial < b->serial);
}

void moth_contacts_sort(MothContactList *list, size_t first) {
  if (list->count > first + 1) qsort(list->items + first, list->count - first, sizeof *list->items, compare_contacts);
}
