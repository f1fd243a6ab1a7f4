/* One walk over all that Lua can reach, which points every reference to some objects at others. */
#include "reload/heap.h"
#include "support/object.h"
#include "support/raise.h"

enum { REPLACEMENTS = 1, EDITED_LINES, UPGRADE, MARKS, PENDING, OBJECT };
enum { UNSEEN, SEEN, REPLACED };

typedef struct {
  lua_State *L;
  BindMarks *marks;
  lua_Integer pending;
} Walk;

static const luaL_Reg no_methods[] = {{NULL, NULL}};
static const BindType marks_type = {"moth.native.Marks", sizeof(BindMarks), 0, no_methods, bind_clear_marks};

/* NULL for a value that refers to nothing. A C function with no upvalues is an address in the code, not an object. */
static BindMark *open_mark(Walk *walk, int index) {
  lua_State *L = walk->L;
  int type = lua_type(L, index);
  if (type < LUA_TTABLE || (type == LUA_TFUNCTION && lua_iscfunction(L, index) && !lua_upvalueid(L, index, 1)))
    return NULL;
  /* The address of userdata is that of its contents, which may be empty and so touch the next object. */
  const char *address = lua_topointer(L, index);
  BindMark *mark = bind_open_mark(walk->marks, type == LUA_TUSERDATA ? address - 32 : address);
  if (!mark) bind_raise_failure(L);
  return mark;
}

static bool begins_on_edited_line(lua_State *L) {
  if (lua_type(L, -1) != LUA_TFUNCTION) return false;
  int top = lua_gettop(L);
  lua_Debug info;
  lua_pushvalue(L, -1);
  lua_getinfo(L, ">S", &info);
  bool is_edited = info.linedefined > 0 && info.source[0] == '@' &&
                   lua_getfield(L, EDITED_LINES, info.source) == LUA_TTABLE &&
                   lua_rawgeti(L, -1, info.linedefined) != LUA_TNIL;
  lua_settop(L, top);
  return is_edited;
}

/* Asks for a replacement for the function on top of the stack. One that fails to get it stays as it is. */
static bool upgrade(lua_State *L) {
  int top = lua_gettop(L);
  lua_pushvalue(L, top);
  lua_pushvalue(L, UPGRADE);
  lua_pushvalue(L, top);
  bool is_upgraded = lua_pcall(L, 1, 1, 0) == LUA_OK && lua_isfunction(L, -1);
  if (is_upgraded) lua_rawset(L, REPLACEMENTS);
  lua_settop(L, top);
  return is_upgraded;
}

/* Makes sure that the value on top of the stack will be visited. If it has a replacement, swaps them and says so. */
static bool follow(Walk *walk) {
  lua_State *L = walk->L;
  BindMark *mark = open_mark(walk, -1);
  if (mark && mark->kind == UNSEEN && begins_on_edited_line(L) && upgrade(L)) mark->kind = REPLACED;
  bool is_replaced = mark && mark->kind == REPLACED;
  if (is_replaced) {
    lua_rawget(L, REPLACEMENTS);
    mark = open_mark(walk, -1);
  }
  if (mark && mark->kind == UNSEEN) {
    mark->kind = SEEN;
    lua_pushvalue(L, -1);
    lua_rawseti(L, PENDING, ++walk->pending);
  }
  return is_replaced;
}

static void visit_metatable(Walk *walk) {
  if (lua_getmetatable(walk->L, OBJECT) && follow(walk)) lua_setmetatable(walk->L, OBJECT);
  lua_settop(walk->L, OBJECT);
}

static void visit_table(Walk *walk) {
  enum { MOVED = OBJECT + 1, KEY };
  lua_State *L = walk->L;
  lua_pushnil(L); /* becomes a table of entries under their new keys, which cannot be added in mid-traversal */
  for (lua_pushnil(L); lua_next(L, OBJECT); lua_settop(L, KEY)) {
    if (follow(walk)) {
      lua_pushvalue(L, KEY);
      lua_pushvalue(L, -2);
      lua_rawset(L, OBJECT);
    }
    if (lua_type(L, KEY) < LUA_TTABLE) continue;
    lua_pushvalue(L, KEY);
    if (!follow(walk)) continue;
    if (lua_isnil(L, MOVED)) {
      lua_newtable(L);
      lua_replace(L, MOVED);
    }
    lua_insert(L, -2);
    lua_rawset(L, MOVED);
    lua_pushvalue(L, KEY);
    lua_pushnil(L);
    lua_rawset(L, OBJECT);
  }
  if (lua_isnil(L, MOVED)) return;
  for (lua_pushnil(L); lua_next(L, MOVED);) {
    lua_pushvalue(L, KEY);
    lua_insert(L, -2);
    lua_rawset(L, OBJECT);
  }
}

static void visit_function(Walk *walk) {
  for (int i = 1; lua_getupvalue(walk->L, OBJECT, i); i++, lua_settop(walk->L, OBJECT))
    if (follow(walk)) lua_setupvalue(walk->L, OBJECT, i);
}

static void visit_userdata(Walk *walk) {
  for (int i = 1; lua_getiuservalue(walk->L, OBJECT, i) != LUA_TNONE; i++, lua_settop(walk->L, OBJECT))
    if (follow(walk)) lua_setiuservalue(walk->L, OBJECT, i);
}

/* Locals count up from 1, and the values of `...` down from -1. */
static void visit_locals(Walk *walk, lua_State *thread, const lua_Debug *frame, int step) {
  for (int i = step; lua_getlocal(thread, frame, i); i += step, lua_settop(walk->L, OBJECT)) {
    lua_xmove(thread, walk->L, 1);
    if (!follow(walk)) continue;
    lua_xmove(walk->L, thread, 1);
    lua_setlocal(thread, frame, i);
  }
}

static void visit_thread(Walk *walk) {
  lua_State *L = walk->L, *thread = lua_tothread(L, OBJECT);
  if (!lua_checkstack(thread, 2)) return;
  lua_Debug frame;
  int level = thread == L ? 1 : 0;
  for (; lua_getstack(thread, level, &frame); level++) {
    /* A running function stays, even if it has been replaced, and so its variables still matter. */
    lua_getinfo(thread, "f", &frame);
    lua_xmove(thread, L, 1);
    lua_rawseti(L, PENDING, ++walk->pending);
    visit_locals(walk, thread, &frame, 1);
    visit_locals(walk, thread, &frame, -1);
  }
  if (level > 0 || lua_gettop(thread) == 0) return;
  /* A coroutine that has not started holds only its function. */
  lua_xmove(thread, L, 1);
  follow(walk);
  lua_xmove(L, thread, 1);
}

int bind_heap_replace(lua_State *L) {
  bind_check_table(L, REPLACEMENTS, "replacements");
  bind_check_table(L, EDITED_LINES, "lines");
  lua_settop(L, UPGRADE);
  Walk walk = {.L = L, .marks = bind_new_object(L, &marks_type)};
  lua_newtable(L);
  open_mark(&walk, REPLACEMENTS)->kind = SEEN;
  for (lua_pushnil(L); lua_next(L, REPLACEMENTS); lua_pop(L, 1)) {
    BindMark *mark = open_mark(&walk, -2);
    if (mark && lua_type(L, -1) == lua_type(L, -2)) mark->kind = REPLACED;
  }
  lua_pushvalue(L, LUA_REGISTRYINDEX);
  follow(&walk);
  lua_pushthread(L);
  follow(&walk);
  while (walk.pending > 0) {
    lua_settop(L, PENDING);
    int type = lua_rawgeti(L, PENDING, walk.pending--);
    visit_metatable(&walk);
    if (type == LUA_TTABLE) visit_table(&walk);
    if (type == LUA_TFUNCTION) visit_function(&walk);
    if (type == LUA_TUSERDATA) visit_userdata(&walk);
    if (type == LUA_TTHREAD) visit_thread(&walk);
  }
  bind_release_object(walk.marks);
  return 0;
}
