/* The parts of moth.native.heap; scripts/types/native/heap.lua says what each function does. */
#ifndef MOTH_RELOAD_HEAP_H
#define MOTH_RELOAD_HEAP_H
#include <lua.h>
#include <stdbool.h>

#include "reload/marks.h"

/* Two tables that a comparison reaches by the same path get the same `pair`: the next after this. */
extern uint32_t bind_pair_count;

int bind_heap_record(lua_State *L);
int bind_heap_get_changed(lua_State *L);
int bind_heap_is_alike(lua_State *L);
int bind_heap_replace(lua_State *L);

/* `kind` is the maker that was set when the value was made, or 0. */
BindMark bind_get_maker(lua_State *L, int index);
/* Only for a table that has a maker. */
BindMark *bind_open_maker(lua_State *L, int index);
/* Raw equality, except that 1 is not 1.0 and NaN is NaN. */
bool bind_is_identical(lua_State *L, int a, int b);
void bind_check_table(lua_State *L, int index, const char *name);
#endif
