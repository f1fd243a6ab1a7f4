/* moth.native.assets: tells the reloader, when one is listening, which objects came from which files. */
#include "support/assets.h"

#include "support/module.h"
#include "support/object.h"

static const char listener_key = 0;

static int watch(lua_State *L) {
  lua_settop(L, 3);
  bind_push_game_table(L, &listener_key, NULL);
  if (lua_rawgeti(L, -1, 1) == LUA_TNIL) return 0;
  lua_insert(L, 1);
  lua_pop(L, 1);
  lua_call(L, 3, 0);
  return 0;
}

void bind_watch_asset(lua_State *L, int index, const char *path, lua_CFunction reload) {
  index = lua_absindex(L, index);
  lua_pushcfunction(L, watch);
  lua_pushvalue(L, index);
  lua_pushstring(L, path);
  lua_pushcfunction(L, reload);
  lua_call(L, 3, 0);
}

static int set_listener(lua_State *L) {
  bind_push_game_table(L, &listener_key, NULL);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, 1);
  return 0;
}

static const luaL_Reg functions[] = {{"watch", watch}, {"set_listener", set_listener}, {NULL, NULL}};

BIND_MODULE(native_assets) {
  return bind_new_module(L, functions);
}
