/* moth.native.heap: what hot reload needs to know about Lua's objects and cannot learn fast enough from Lua. */
#include "reload/heap.h"

#include <string.h>

#include "support/arguments.h"
#include "support/module.h"

uint32_t bind_pair_count;

static BindMarks makers;
static BindMark current;
static lua_Alloc plain_allocate; /* set while makers are being noted */

/* For a new object, Lua passes its type as the old size. Variables that closures share come after the public types. */
static void *allocate_and_note(void *context, void *block, size_t old_size, size_t size) {
  void *result = plain_allocate(context, block, old_size, size);
  bool is_noted =
      old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD || old_size == LUA_NUMTYPES;
  if (block || !result || !is_noted) return result;
  BindMark *mark = bind_open_mark(&makers, result);
  if (!mark) return plain_allocate(context, result, size, 0);
  current.serial++;
  *mark = current;
  return result;
}

static int set_maker(lua_State *L) {
  void *context;
  lua_Alloc allocate = lua_getallocf(L, &context);
  if (lua_isnoneornil(L, 1)) {
    if (plain_allocate) lua_setallocf(L, plain_allocate, context);
    plain_allocate = NULL;
    current = (BindMark){0};
    bind_pair_count = 0;
    bind_clear_marks(&makers);
    return 0;
  }
  current.kind = (uint32_t)bind_check_integer(L, 1, "maker", 0, UINT32_MAX);
  if (plain_allocate) return 0;
  plain_allocate = allocate;
  lua_setallocf(L, allocate_and_note, context);
  return 0;
}

BindMark bind_get_maker(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type == LUA_TTHREAD) return bind_get_mark(&makers, lua_getextraspace(lua_tothread(L, index)));
  if (type != LUA_TTABLE && type != LUA_TFUNCTION && type != LUA_TLIGHTUSERDATA) return (BindMark){0};
  return bind_get_mark(&makers, lua_topointer(L, index));
}

BindMark *bind_open_maker(lua_State *L, int index) {
  return bind_open_mark(&makers, lua_topointer(L, index));
}

static int get_maker(lua_State *L) {
  BindMark mark = bind_get_maker(L, 1);
  lua_pushinteger(L, mark.kind);
  lua_pushinteger(L, mark.serial);
  lua_pushboolean(L, mark.pair != 0);
  return 3;
}

bool bind_is_identical(lua_State *L, int a, int b) {
  if (lua_rawequal(L, a, b)) return lua_isinteger(L, a) == lua_isinteger(L, b);
  return lua_type(L, a) == LUA_TNUMBER && lua_type(L, b) == LUA_TNUMBER && isnan(lua_tonumber(L, a)) &&
         isnan(lua_tonumber(L, b));
}

static int is_identical(lua_State *L) {
  lua_settop(L, 2);
  lua_pushboolean(L, bind_is_identical(L, 1, 2));
  return 1;
}

void bind_check_table(lua_State *L, int index, const char *name) {
  if (!lua_istable(L, index)) bind_raise_expected(L, index, name, "a table");
}

static int find_top_level(lua_State *L) {
  enum { DEEPEST_SEARCH = 32 };
  const char *path = bind_check_string(L, 1, "path");
  lua_Debug frame;
  for (int level = 1; level < DEEPEST_SEARCH && lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "S", &frame);
    if (frame.linedefined != 0 || frame.source[0] != '@' || strcmp(frame.source + 1, path) != 0) continue;
    lua_getinfo(L, "l", &frame);
    lua_pushinteger(L, frame.currentline);
    lua_pushinteger(L, level);
    return 2;
  }
  return 0;
}

static void *check_plain_userdata(lua_State *L) {
  if (lua_type(L, 1) != LUA_TUSERDATA || lua_getmetatable(L, 1))
    bind_raise_expected(L, 1, "generator", "userdata with no metatable");
  return lua_touserdata(L, 1);
}

static int get_bytes(lua_State *L) {
  const char *bytes = check_plain_userdata(L);
  lua_pushlstring(L, bytes, lua_rawlen(L, 1));
  return 1;
}

static int set_bytes(lua_State *L) {
  size_t size;
  void *target = check_plain_userdata(L);
  const char *bytes = bind_check_bytes(L, 2, "bytes", &size);
  if (size != lua_rawlen(L, 1)) bind_raise_expected(L, 2, "bytes", "a result of get_bytes");
  memcpy(target, bytes, size);
  return 0;
}

static const luaL_Reg functions[] = {{"set_maker", set_maker},
                                     {"get_maker", get_maker},
                                     {"is_identical", is_identical},
                                     {"is_alike", bind_heap_is_alike},
                                     {"find_top_level", find_top_level},
                                     {"get_bytes", get_bytes},
                                     {"set_bytes", set_bytes},
                                     {"record", bind_heap_record},
                                     {"get_changed", bind_heap_get_changed},
                                     {"replace", bind_heap_replace},
                                     {NULL, NULL}};

BIND_MODULE(native_heap) {
  return bind_new_module(L, functions);
}
