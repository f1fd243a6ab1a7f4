/* moth.native.pack: this executable, what it is made of, and copies of it that hold a game. */
#include "platform/pack.h"

#include "support/arguments.h"
#include "support/module.h"

/* Written by cmake/notices.cmake. */
extern const char bind_notices[];

static int get_executable(lua_State *L) {
  char path[PATH_MAX];
  lua_pushstring(L, moth_pack_get_executable(path) ? path : NULL);
  return 1;
}

static int get_libraries(lua_State *L) {
  bind_require(L, moth_pack_load_libraries());
  lua_newtable(L);
  for (int i = 0; moth_pack_get_library(i); i++) {
    lua_pushstring(L, moth_pack_get_library(i));
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int get_notices(lua_State *L) {
  lua_pushstring(L, bind_notices);
  return 1;
}

static int begin(lua_State *L) {
  bind_require(L, moth_pack_begin(bind_check_string(L, 1, "output")));
  return 0;
}

static int add(lua_State *L) {
  size_t size;
  const char *contents = bind_check_bytes(L, 2, "contents", &size);
  bind_require(L, moth_pack_add(bind_check_string(L, 1, "name"), contents, size));
  return 0;
}

static int finish(lua_State *L) {
  bind_require(L, moth_pack_finish(bind_check_string(L, 1, "comment")));
  return 0;
}

static int abandon(lua_State *L) {
  (void)L;
  moth_pack_abandon();
  return 0;
}

static int make_runnable(lua_State *L) {
  bind_require(L, moth_pack_make_runnable(bind_check_string(L, 1, "path")));
  return 0;
}

static const luaL_Reg functions[] = {{"get_executable", get_executable},
                                     {"get_libraries", get_libraries},
                                     {"get_notices", get_notices},
                                     {"begin", begin},
                                     {"add", add},
                                     {"finish", finish},
                                     {"abandon", abandon},
                                     {"make_runnable", make_runnable},
                                     {NULL, NULL}};

BIND_MODULE(native_pack) {
  return bind_new_module(L, functions);
}
