/* moth.native.errors: lets the engine's scripts word their errors as the bindings do. */
#include "support/arguments.h"
#include "support/module.h"

static int get_game_line(lua_State *L) {
  bind_push_game_line(L);
  return 1;
}

static int describe(lua_State *L) {
  bind_push_description(L, 1);
  return 1;
}

/* The strings stay alive in the list at `index`. */
static const char **push_names(lua_State *L, int index) {
  if (!lua_istable(L, index)) bind_raise_expected(L, index, "names", "a list");
  size_t count = lua_rawlen(L, index), kept = 0;
  const char **names = lua_newuserdatauv(L, (count + 1) * sizeof *names, 0);
  for (size_t i = 1; i <= count; i++, lua_pop(L, 1))
    if (lua_rawgeti(L, index, (lua_Integer)i) == LUA_TSTRING) names[kept++] = lua_tostring(L, -1);
  names[kept] = NULL;
  return names;
}

static int suggest(lua_State *L) {
  const char *typed = bind_check_bytes(L, 1, "typed", NULL);
  bind_push_suggestion(L, typed, push_names(L, 2));
  return 1;
}

static const luaL_Reg functions[] = {
    {"get_game_line", get_game_line}, {"describe", describe}, {"suggest", suggest}, {NULL, NULL}};

BIND_MODULE(native_errors) {
  return bind_new_module(L, functions);
}
