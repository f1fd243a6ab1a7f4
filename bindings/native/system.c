/* moth.native.system: real time, the user's data folder, and the hash that checksums are made of. */
#include "platform/system.h"

#include "base/bytes.h"
#include "support/arguments.h"
#include "support/module.h"

static int get_time(lua_State *L) {
  lua_pushnumber(L, moth_system_get_time());
  return 1;
}

static int sleep_for(lua_State *L) {
  moth_system_sleep(moth_min(bind_check_number(L, 1, "seconds"), 3600));
  return 0;
}

static int hash(lua_State *L) {
  size_t size;
  const char *bytes = bind_check_bytes(L, 1, "bytes", &size);
  lua_pushinteger(L, (lua_Integer)moth_hash(MOTH_HASH_START, bytes, size));
  return 1;
}

static int get_data_folder(lua_State *L) {
  char path[PATH_MAX];
  bind_require(L, moth_system_get_data_folder(bind_check_string(L, 1, "identity"), path));
  lua_pushstring(L, path);
  return 1;
}

static const luaL_Reg functions[] = {
    {"get_time", get_time}, {"sleep", sleep_for}, {"hash", hash}, {"get_data_folder", get_data_folder}, {NULL, NULL}};

BIND_MODULE(native_system) {
  return bind_new_module(L, functions);
}
