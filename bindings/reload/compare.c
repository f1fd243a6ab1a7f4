/* Compares tables made by two runs of a file, so that the reloader need only look at those that differ. */
#include "reload/heap.h"
#include "support/arguments.h"

enum { PARTNERS = 3, QUEUE, OLD, NEW };

typedef struct {
  lua_State *L;
  bool is_deep;
  uint32_t old_maker, new_maker, first_pair;
  lua_Integer queued;
} Comparison;

static bool queue_pair(Comparison *comparison) {
  lua_State *L = comparison->L;
  if (!lua_istable(L, -2) || !lua_istable(L, -1)) return false;
  if (bind_get_maker(L, -2).kind != comparison->old_maker || bind_get_maker(L, -1).kind != comparison->new_maker)
    return false;
  BindMark *old = bind_open_maker(L, -2), *new = bind_open_maker(L, -1);
  if (old->pair >= comparison->first_pair || new->pair >= comparison->first_pair) return old->pair == new->pair;
  old->pair = new->pair = ++bind_pair_count;
  lua_pushvalue(L, -2);
  lua_rawseti(L, QUEUE, ++comparison->queued);
  lua_pushvalue(L, -1);
  lua_rawseti(L, QUEUE, ++comparison->queued);
  return true;
}

/* Compares the two values on top of the stack, and pops them. */
static bool pop_are_alike(Comparison *comparison) {
  lua_State *L = comparison->L;
  bool are_alike = bind_is_identical(L, -2, -1);
  /* A lone table's new function has to be put in place at once; a crowd's can wait for the walk of the heap. */
  if (!are_alike && (comparison->is_deep || !lua_isfunction(L, -1))) {
    lua_pushvalue(L, -2);
    bool has_partner = lua_rawget(L, PARTNERS) != LUA_TNIL;
    are_alike = has_partner && lua_rawequal(L, -1, -2);
    lua_pop(L, 1);
    if (!has_partner && comparison->is_deep) are_alike = queue_pair(comparison);
  }
  lua_pop(L, 2);
  return are_alike;
}

static bool are_tables_alike(Comparison *comparison) {
  lua_State *L = comparison->L;
  if (!lua_getmetatable(L, OLD)) lua_pushnil(L);
  if (!lua_getmetatable(L, NEW)) lua_pushnil(L);
  if (!pop_are_alike(comparison)) return false;
  lua_Integer surplus = 0;
  for (lua_pushnil(L); lua_next(L, OLD); surplus++) {
    lua_pushvalue(L, -2);
    lua_rawget(L, NEW);
    if (!pop_are_alike(comparison)) return false;
  }
  for (lua_pushnil(L); lua_next(L, NEW); lua_pop(L, 1)) surplus--;
  return surplus == 0;
}

int bind_heap_is_alike(lua_State *L) {
  for (int i = 1; i <= PARTNERS; i++) bind_check_table(L, i, "table");
  Comparison comparison = {.L = L,
                           .is_deep = lua_toboolean(L, 4),
                           .old_maker = bind_get_maker(L, 1).kind,
                           .new_maker = bind_get_maker(L, 2).kind,
                           .first_pair = bind_pair_count + 1};
  comparison.is_deep = comparison.is_deep && comparison.old_maker && comparison.new_maker;
  lua_settop(L, QUEUE);
  if (comparison.is_deep) {
    lua_newtable(L);
    lua_replace(L, QUEUE);
  }
  lua_pushvalue(L, 1);
  lua_pushvalue(L, 2);
  while (are_tables_alike(&comparison)) {
    if (comparison.queued == 0) {
      lua_pushboolean(L, true);
      return 1;
    }
    lua_settop(L, QUEUE);
    lua_rawgeti(L, QUEUE, comparison.queued - 1);
    lua_rawgeti(L, QUEUE, comparison.queued);
    comparison.queued -= 2;
  }
  return 0;
}
