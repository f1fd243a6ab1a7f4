/* Native modules. The build finds each BIND_MODULE at the start of a line: BIND_MODULE(graphics) is the public
 * moth.graphics, and BIND_MODULE(native_disk) is moth.native.disk, for the engine's own scripts. A module is opened
 * anew for each game. */
#ifndef MOTH_SUPPORT_MODULE_H
#define MOTH_SUPPORT_MODULE_H
#include <lauxlib.h>

#define BIND_MODULE(name)                                                                                              \
  int bind_open_##name(lua_State *L);                                                                                  \
  int bind_open_##name(lua_State *L)

extern const luaL_Reg bind_modules[];

/* Adds functions to the table on top of the stack. They have no upvalues of their own. */
void bind_add_functions(lua_State *L, const luaL_Reg *functions);
/* Pushes a table of the functions and returns 1. */
int bind_new_module(lua_State *L, const luaL_Reg *functions);
#endif
