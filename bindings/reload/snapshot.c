/* Copies of the tables and variables that a module's top level can reach, to find out afterwards what it wrote.
 *
 * The copies lie end to end in one list. A table is: itself, its metatable, its number of entries, then each key and
 * value. A function is: itself, nil, its number of upvalues, then each one's number and value. A list that is too long
 * to copy has minus its length for a count, and no entries: only what is appended to it is noticed. */
#include <string.h>

#include "reload/heap.h"
#include "support/arguments.h"

enum { SNAPSHOT = 1, ROOT, BUDGET, SEEN = 4, COPIES, SETTLED, SITES, NEAR_QUEUE, CROWD_QUEUE };
/* Past its first SMALL_GROUP members, a list or set is a crowd: its members wait until all else has been copied. */
enum { HEADER = 3, SMALL_GROUP = 32, LARGE_TABLE = 512 };

typedef struct {
  int index;
  lua_Integer head, tail;
} Queue;

typedef struct {
  lua_State *L;
  lua_Integer maker, size, site_size, budget, crowd_budget;
  Queue near, crowd;
} Recorder;

static lua_Integer get_integer(lua_State *L, const char *name) {
  lua_getfield(L, SNAPSHOT, name);
  lua_Integer value = lua_tointeger(L, -1);
  lua_pop(L, 1);
  return value;
}

static void set_integer(lua_State *L, const char *name, lua_Integer value) {
  lua_pushinteger(L, value);
  lua_setfield(L, SNAPSHOT, name);
}

static void push_part(lua_State *L, const char *name) {
  lua_getfield(L, SNAPSHOT, name);
  bind_check_table(L, -1, name);
}

static bool is_engine_function(lua_State *L, int index) {
  if (lua_iscfunction(L, index)) return true;
  lua_Debug info;
  lua_pushvalue(L, index);
  lua_getinfo(L, ">S", &info);
  return strncmp(info.source, BIND_ENGINE_CHUNK, strlen(BIND_ENGINE_CHUNK)) == 0;
}

static void enqueue(Recorder *recorder, Queue *queue, int index) {
  lua_State *L = recorder->L;
  int type = lua_type(L, index);
  if (queue == &recorder->crowd && queue->tail - queue->head >= recorder->crowd_budget) return;
  if (type == LUA_TTABLE || (type == LUA_TFUNCTION && !is_engine_function(L, index)))
    lua_pushvalue(L, index);
  else if (type != LUA_TUSERDATA || !lua_getmetatable(L, index))
    return;
  lua_rawseti(L, queue->index, ++queue->tail);
}

static bool is_settled(lua_State *L) {
  lua_pushvalue(L, -1);
  bool is_listed = lua_rawget(L, SETTLED) != LUA_TNIL;
  lua_pop(L, 1);
  return is_listed;
}

/* Copies the key and value on top of the stack, and pops the value. */
static void copy_entry(Recorder *recorder, int holder, Queue *queue) {
  lua_State *L = recorder->L;
  enqueue(recorder, queue, -2);
  if (!lua_isfunction(L, -1) || !is_engine_function(L, -1)) {
    enqueue(recorder, queue, -1);
  } else if (!is_settled(L)) {
    lua_pushvalue(L, holder);
    lua_rawseti(L, SITES, ++recorder->site_size);
    lua_pushvalue(L, -2);
    lua_rawseti(L, SITES, ++recorder->site_size);
  }
  lua_pushvalue(L, -2);
  lua_rawseti(L, COPIES, ++recorder->size);
  lua_rawseti(L, COPIES, ++recorder->size);
}

static bool has_more_entries(lua_State *L, int table, lua_Integer most) {
  if ((lua_Integer)lua_rawlen(L, table) > most) return true;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    if (--most >= 0) continue;
    lua_pop(L, 2);
    return true;
  }
  return false;
}

static lua_Integer copy_table(Recorder *recorder, int table, Queue *queue) {
  lua_State *L = recorder->L;
  lua_Integer count = 0, length = (lua_Integer)lua_rawlen(L, table), members = length;
  if (length > LARGE_TABLE + recorder->crowd_budget) return -length;
  for (lua_pushnil(L); lua_next(L, table); count++) {
    bool is_member = lua_type(L, -2) != LUA_TSTRING;
    if (is_member && length == 0) members++;
    copy_entry(recorder, table, is_member && members > SMALL_GROUP ? &recorder->crowd : queue);
  }
  return count;
}

static lua_Integer copy_upvalues(Recorder *recorder, int function, Queue *queue) {
  lua_State *L = recorder->L;
  int count = 0;
  for (; lua_upvalueid(L, function, count + 1); count++) {
    lua_pushinteger(L, count + 1);
    lua_getupvalue(L, function, count + 1);
    copy_entry(recorder, function, queue);
    lua_pop(L, 1);
  }
  return count;
}

/* A large set of objects has no end to look at, so it is copied whole or not at all. */
static bool is_too_large(Recorder *recorder, int object) {
  lua_State *L = recorder->L;
  if (!lua_istable(L, object) || lua_rawlen(L, object) > 0) return false;
  lua_pushnil(L);
  if (!lua_next(L, object)) return false;
  bool is_named = lua_type(L, -2) == LUA_TSTRING;
  lua_pop(L, 2);
  return has_more_entries(L, object, (is_named ? 8 * LARGE_TABLE : LARGE_TABLE) + recorder->crowd_budget);
}

/* Copies the next object in the queue, and returns what that cost. */
static lua_Integer copy_next(Recorder *recorder, Queue *queue) {
  lua_State *L = recorder->L;
  lua_settop(L, CROWD_QUEUE);
  lua_rawgeti(L, queue->index, ++queue->head);
  int object = lua_gettop(L);
  lua_pushvalue(L, object);
  if (lua_rawget(L, SEEN) != LUA_TNIL) return 0;
  if (bind_get_maker(L, object).kind == recorder->maker) {
    /* The run's own class may be the only way to the engine's methods. */
    if (lua_getmetatable(L, object)) enqueue(recorder, queue, -1);
    return 1;
  }
  lua_pushvalue(L, object);
  lua_pushboolean(L, true);
  lua_rawset(L, SEEN);
  if (is_too_large(recorder, object)) return SMALL_GROUP;

  lua_Integer start = recorder->size;
  lua_pushvalue(L, object);
  lua_rawseti(L, COPIES, start + 1);
  if (!lua_getmetatable(L, object)) lua_pushnil(L);
  enqueue(recorder, queue, -1);
  lua_rawseti(L, COPIES, start + 2);
  recorder->size += HEADER;
  lua_Integer count = (lua_istable(L, object) ? copy_table : copy_upvalues)(recorder, object, queue);
  lua_pushinteger(L, count);
  lua_rawseti(L, COPIES, start + 3);
  if (count <= LARGE_TABLE || queue == &recorder->crowd) return 1 + (count > 0 ? count : 0);
  recorder->crowd_budget = count < recorder->crowd_budget ? recorder->crowd_budget - count : 0;
  return LARGE_TABLE;
}

int bind_heap_record(lua_State *L) {
  bind_check_table(L, SNAPSHOT, "snapshot");
  Recorder recorder = {.L = L,
                       .maker = get_integer(L, "maker"),
                       .size = get_integer(L, "size"),
                       .budget = bind_check_integer(L, BUDGET, "budget", 1, INT32_MAX),
                       .crowd_budget = get_integer(L, "crowd_budget"),
                       .near.index = NEAR_QUEUE,
                       .crowd.index = CROWD_QUEUE};
  lua_settop(L, BUDGET);
  push_part(L, "seen");
  push_part(L, "copies");
  push_part(L, "settled");
  for (int i = SITES; i <= CROWD_QUEUE; i++) lua_newtable(L);
  enqueue(&recorder, &recorder.near, ROOT);
  while (recorder.budget > 0 && recorder.near.head < recorder.near.tail)
    recorder.budget -= copy_next(&recorder, &recorder.near);
  while (recorder.crowd_budget > 0 && recorder.crowd.head < recorder.crowd.tail)
    recorder.crowd_budget -= copy_next(&recorder, &recorder.crowd);
  set_integer(L, "size", recorder.size);
  set_integer(L, "crowd_budget", recorder.crowd_budget > 0 ? recorder.crowd_budget : 0);
  lua_settop(L, SITES);
  return 1;
}

/* Compares the value on top of the stack with a copied one, and pops it. */
static bool pop_is_copy(lua_State *L, lua_Integer position) {
  lua_rawgeti(L, COPIES, position);
  bool is_copy = bind_is_identical(L, -1, -2);
  lua_pop(L, 2);
  return is_copy;
}

/* A table that has not been written to is traversed in the same order as before. */
static bool is_unchanged(lua_State *L, int object, lua_Integer start, lua_Integer count) {
  if (!lua_getmetatable(L, object)) lua_pushnil(L);
  if (!pop_is_copy(L, start + 2)) return false;
  if (count < 0) return (lua_Integer)lua_rawlen(L, object) <= -count;
  lua_Integer position = start + HEADER, end = position + 2 * count;
  if (lua_isfunction(L, object)) {
    for (int i = 1; lua_getupvalue(L, object, i); i++)
      if (!pop_is_copy(L, position += 2)) return false;
    return true;
  }
  for (lua_pushnil(L); lua_next(L, object); position += 2) {
    if (position == end || !pop_is_copy(L, position + 2)) return false;
    lua_pushvalue(L, -1);
    if (!pop_is_copy(L, position + 1)) return false;
  }
  return position == end;
}

static void push_former_state(lua_State *L, int object, lua_Integer start, lua_Integer count) {
  lua_createtable(L, 0, 3);
  lua_pushvalue(L, object);
  lua_setfield(L, -2, "holder");
  lua_rawgeti(L, COPIES, start + 2);
  lua_setfield(L, -2, "metatable");
  if (count < 0) {
    lua_pushinteger(L, -count);
    lua_setfield(L, -2, "length");
    return;
  }
  lua_newtable(L);
  for (lua_Integer position = start + HEADER; count > 0; count--, position += 2) {
    lua_rawgeti(L, COPIES, position + 1);
    lua_rawgeti(L, COPIES, position + 2);
    lua_rawset(L, -3);
  }
  lua_setfield(L, -2, "entries");
}

int bind_heap_get_changed(lua_State *L) {
  enum { RESULT = COPIES + 1, OBJECT };
  bind_check_table(L, SNAPSHOT, "snapshot");
  lua_settop(L, COPIES - 1);
  push_part(L, "copies");
  lua_newtable(L);
  lua_Integer size = get_integer(L, "size"), changed = 0;
  for (lua_Integer start = 0; start < size; lua_settop(L, RESULT)) {
    int type = lua_rawgeti(L, COPIES, start + 1);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION) bind_raise_expected(L, SNAPSHOT, "snapshot", "a snapshot");
    lua_rawgeti(L, COPIES, start + 3);
    lua_Integer count = lua_tointeger(L, -1);
    if (!is_unchanged(L, OBJECT, start, count)) {
      push_former_state(L, OBJECT, start, count);
      lua_rawseti(L, RESULT, ++changed);
    }
    start += HEADER + (count > 0 ? 2 * count : 0);
  }
  return 1;
}
