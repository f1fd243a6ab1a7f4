/* What the files of moth.collision share. */
#ifndef MOTH_BINDINGS_COLLISION_PARTS_H
#define MOTH_BINDINGS_COLLISION_PARTS_H
#include "collision/world.h"
#include "support/object.h"

/* A world's user values: its bodies by slot, and its layers' numbers by name and names by number. */
enum { BIND_WORLD_BODIES = 1, BIND_WORLD_LAYERS, BIND_WORLD_VALUES = BIND_WORLD_LAYERS };

typedef struct {
  MothWorld *world; /* NULL once released */
} BindWorld;

extern const BindType bind_world_type;

/* world:add */
int bind_add_body(lua_State *L);

/* In these, `world` is the positive stack index of a world. They never run the collector. */
uint8_t bind_check_layer(lua_State *L, int world, int index);
/* Nil is every layer. A name that is new becomes a layer if `may_add`, and otherwise matches nothing. */
uint64_t bind_check_mask(lua_State *L, int world, int index, bool may_add);
void bind_push_layer_name(lua_State *L, int world, uint8_t layer);
/* Pushes a new world's table of layers, in which "default" is layer 0. */
void bind_push_new_layers(lua_State *L);
#endif
