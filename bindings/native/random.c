/* moth.native.random: Lua's own generator, one copy for each stream. A copy keeps its state in a userdata that is the
 * upvalue of its `random`. */
#include <lualib.h>

#include "base/bytes.h"
#include "support/module.h"
#include "support/raise.h"

static uint8_t *check_state(lua_State *L, int index, size_t *size) {
  if (!lua_iscfunction(L, index) || !lua_getupvalue(L, index, 1) || lua_type(L, -1) != LUA_TUSERDATA)
    bind_raise_expected(L, index, "random", "a generator's random function");
  *size = lua_rawlen(L, -1);
  return lua_touserdata(L, -1);
}

static int exchange(lua_State *L) {
  size_t size, other_size;
  uint8_t *one = check_state(L, 1, &size), *other = check_state(L, 2, &other_size);
  for (size_t i = 0; i < size && i < other_size; i++) {
    uint8_t byte = one[i];
    one[i] = other[i];
    other[i] = byte;
  }
  return 0;
}

static int hash(lua_State *L) {
  size_t size;
  const uint8_t *state = check_state(L, 1, &size);
  lua_pushinteger(L, (lua_Integer)moth_hash(MOTH_HASH_START, state, size));
  return 1;
}

static const luaL_Reg functions[] = {{"new_math", luaopen_math}, {"exchange", exchange}, {"hash", hash}, {NULL, NULL}};

BIND_MODULE(native_random) {
  return bind_new_module(L, functions);
}
