/* moth.Body. */
#include "collision/parts.h"
#include "support/arguments.h"

enum { BODY_WORLD = 1, BODY_OWNER, BODY_VALUES = BODY_OWNER };

typedef struct {
  const BindWorld *holder; /* kept alive by the user value; NULL once removed */
  MothBodySlot slot;
} BodyPayload;

typedef struct {
  MothWorld *world;
  MothBodySlot slot;
} Body;

static const BindType body_type;
static const char *const kinds[] = {"solid", "sensor", "one_way", NULL};
static const char *const responses[] = {"slide", "stop", "bounce", "cross", "push", NULL};

static inline Body check_body(lua_State *L) {
  const BodyPayload *body = bind_check_object(L, 1, "self", &body_type);
  if (!body->holder) bind_raise_argument(L, 1, "self", "the moth.Body has been removed");
  if (!body->holder->world) bind_raise_argument(L, 1, "self", "the moth.Body's world has been released");
  return (Body){body->holder->world, body->slot};
}

static MothBodyTraits *check_traits(lua_State *L) {
  Body body = check_body(L);
  return moth_world_get_traits(body.world, body.slot);
}

/* Returns its stack index. */
static int push_world(lua_State *L) {
  lua_getiuservalue(L, 1, BODY_WORLD);
  return lua_gettop(L);
}

/* Pushes a body of the same world, or nil for slot 0, above the tables that it came from. */
static void push_neighbour(lua_State *L, MothBodySlot slot) {
  lua_getiuservalue(L, push_world(L), BIND_WORLD_BODIES);
  lua_rawgeti(L, -1, slot);
}

static MothRect check_box(lua_State *L) {
  MothRect box;
  box.x = bind_check_number(L, 2, "x");
  box.y = bind_check_number(L, 3, "y");
  box.width = bind_check_positive(L, 4, "width");
  box.height = bind_check_positive(L, 5, "height");
  return box;
}

static MothBodyTraits check_trait_options(lua_State *L, int options) {
  MothBodyTraits traits = {.mask = UINT64_MAX, .kind = (uint8_t)bind_enum_option(L, options, "kind", kinds, 0)};
  if (bind_push_option(L, options, "pushable"))
    traits.pushable = bind_check_boolean(L, -1, "pushable") ? MOTH_PUSHABLE_ALWAYS : MOTH_PUSHABLE_NEVER;
  if (bind_push_option(L, options, "layer")) traits.layer = bind_check_layer(L, 1, -1);
  if (bind_push_option(L, options, "mask")) traits.mask = bind_check_mask(L, 1, -1, true);
  return traits;
}

int bind_add_body(lua_State *L) {
  static const char *const keys[] = {"kind", "owner", "layer", "mask", "pushable", NULL};
  bind_check_object(L, 1, "self", &bind_world_type);
  MothRect box = check_box(L);
  bind_check_options(L, 6, keys);
  MothBodyTraits traits = check_trait_options(L, 6);
  BodyPayload *body = bind_new_object(L, &body_type);
  if (bind_push_option(L, 6, "owner")) lua_setiuservalue(L, -2, BODY_OWNER);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, BODY_WORLD);

  /* The table grows first, so that running out of memory cannot leave a body with no object. */
  const BindWorld *holder = bind_check_object(L, 1, "self", &bind_world_type);
  body->slot = moth_world_get_next_slot(holder->world);
  lua_getiuservalue(L, 1, BIND_WORLD_BODIES);
  lua_pushvalue(L, -2);
  lua_rawseti(L, -2, body->slot);
  lua_pop(L, 1);
  bind_require(L, moth_world_add(holder->world, box, traits));
  body->holder = holder;
  return 1;
}

static int move(lua_State *L) {
  Body body = check_body(L);
  double dx = bind_check_number(L, 2, "dx");
  double dy = bind_check_number(L, 3, "dy");
  MothResponse response = lua_isnoneornil(L, 4) ? MOTH_MOVE_SLIDE : bind_check_enum(L, 4, "response", responses);
  MothMoveResult result;
  bind_require(L, moth_world_move(body.world, body.slot, dx, dy, response, &result));
  lua_pushnumber(L, result.position.x);
  lua_pushnumber(L, result.position.y);
  lua_pushinteger(L, (lua_Integer)result.contact_count);
  return 3;
}

static int get_contact(lua_State *L) {
  Body body = check_body(L);
  MothContacts contacts = moth_world_get_contacts(body.world, body.slot);
  if (contacts.count == 0) bind_raise_argument(L, 2, "index", "the body's last move had no contacts");
  const MothContact *contact = &contacts.items[bind_check_integer(L, 2, "index", 1, (lua_Integer)contacts.count) - 1];
  push_neighbour(L, moth_world_holds(body.world, contact) ? contact->slot : 0);
  lua_pushinteger(L, contact->normal[0]);
  lua_pushinteger(L, contact->normal[1]);
  return 3;
}

static int get_ground(lua_State *L) {
  Body body = check_body(L);
  push_neighbour(L, moth_world_find_ground(body.world, body.slot));
  return 1;
}

static int drop_through(lua_State *L) {
  check_traits(L)->is_dropping = true;
  return 0;
}

static int is_crushed(lua_State *L) {
  Body body = check_body(L);
  lua_pushboolean(L, moth_world_is_crushed(body.world, body.slot));
  return 1;
}

static int get_box(lua_State *L) {
  Body body = check_body(L);
  MothRect box = moth_world_get_box(body.world, body.slot);
  lua_pushnumber(L, box.x);
  lua_pushnumber(L, box.y);
  lua_pushnumber(L, box.width);
  lua_pushnumber(L, box.height);
  return 4;
}

static int set_box(lua_State *L) {
  Body body = check_body(L);
  bind_require(L, moth_world_set_box(body.world, body.slot, check_box(L)));
  return 0;
}

static int set_position(lua_State *L) {
  Body body = check_body(L);
  MothRect box = moth_world_get_box(body.world, body.slot);
  box.x = bind_check_number(L, 2, "x");
  box.y = bind_check_number(L, 3, "y");
  bind_require(L, moth_world_set_box(body.world, body.slot, box));
  return 0;
}

static int get_owner(lua_State *L) {
  check_body(L);
  lua_getiuservalue(L, 1, BODY_OWNER);
  return 1;
}

static int get_kind(lua_State *L) {
  lua_pushstring(L, kinds[check_traits(L)->kind]);
  return 1;
}

static int set_kind(lua_State *L) {
  MothBodyTraits *traits = check_traits(L);
  traits->kind = (uint8_t)bind_check_enum(L, 2, "kind", kinds);
  return 0;
}

static int get_layer(lua_State *L) {
  uint8_t layer = check_traits(L)->layer;
  bind_push_layer_name(L, push_world(L), layer);
  return 1;
}

static int set_layer(lua_State *L) {
  MothBodyTraits *traits = check_traits(L);
  lua_settop(L, 2);
  traits->layer = bind_check_layer(L, push_world(L), 2);
  return 0;
}

static int set_mask(lua_State *L) {
  MothBodyTraits *traits = check_traits(L);
  lua_settop(L, 2);
  traits->mask = bind_check_mask(L, push_world(L), 2, true);
  return 0;
}

static int remove_body(lua_State *L) {
  Body body = check_body(L);
  ((BodyPayload *)bind_test_object(L, 1, &body_type))->holder = NULL;
  moth_world_remove(body.world, body.slot);
  lua_getiuservalue(L, push_world(L), BIND_WORLD_BODIES);
  lua_pushboolean(L, false); /* nil would let the table shrink and grow again as bodies come and go */
  lua_rawseti(L, -2, body.slot);
  for (int value = 1; value <= BODY_VALUES; value++) {
    lua_pushnil(L);
    lua_setiuservalue(L, 1, value);
  }
  return 0;
}

static bool check_is_removed(lua_State *L) {
  const BodyPayload *body = bind_check_object(L, 1, "self", &body_type);
  return !body->holder || !body->holder->world;
}

static int is_removed(lua_State *L) {
  lua_pushboolean(L, check_is_removed(L));
  return 1;
}

static int release(lua_State *L) {
  return check_is_removed(L) ? 0 : remove_body(L);
}

static const luaL_Reg methods[] = {{"move", move},
                                   {"get_contact", get_contact},
                                   {"get_ground", get_ground},
                                   {"drop_through", drop_through},
                                   {"is_crushed", is_crushed},
                                   {"get_box", get_box},
                                   {"set_box", set_box},
                                   {"set_position", set_position},
                                   {"get_owner", get_owner},
                                   {"get_kind", get_kind},
                                   {"set_kind", set_kind},
                                   {"get_layer", get_layer},
                                   {"set_layer", set_layer},
                                   {"set_mask", set_mask},
                                   {"remove", remove_body},
                                   {"is_removed", is_removed},
                                   {"release", release},
                                   {NULL, NULL}};
static const BindType body_type = {"moth.Body", sizeof(BodyPayload), BODY_VALUES, methods, NULL};
