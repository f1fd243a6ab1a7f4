#include "support/module.h"

void bind_add_functions(lua_State *L, const luaL_Reg *functions) {
  luaL_setfuncs(L, functions, 0);
}

int bind_new_module(lua_State *L, const luaL_Reg *functions) {
  lua_newtable(L);
  bind_add_functions(L, functions);
  return 1;
}
