/* moth.native.watch: notices saved files. */
#include "platform/watch.h"

#include "support/arguments.h"
#include "support/module.h"

static int start(lua_State *L) {
  bind_require(L, moth_watch_start(bind_check_string(L, 1, "folder")));
  return 0;
}

static int stop(lua_State *L) {
  (void)L;
  moth_watch_stop();
  return 0;
}

static int poll_saves(lua_State *L) {
  lua_pushboolean(L, moth_watch_poll());
  return 1;
}

static int get_version(lua_State *L) {
  uint64_t version;
  if (!moth_watch_get_version(bind_check_string(L, 1, "path"), &version)) return 0;
  lua_pushinteger(L, (lua_Integer)version);
  return 1;
}

static const luaL_Reg functions[] = {
    {"start", start}, {"stop", stop}, {"poll", poll_saves}, {"get_version", get_version}, {NULL, NULL}};

BIND_MODULE(native_watch) {
  return bind_new_module(L, functions);
}
