/* The executable: one Lua state, handed to moth.host.boot. */
#include <lauxlib.h>
#include <lualib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "host/allocator.h"
#include "host/host.h"
#include "support/object.h"

static int end_last_game(lua_State *L) {
  bind_end_game(L);
  return 0;
}

/* Made first, it is finalised last, after any finaliser of a game's that makes engine objects as the state closes. */
static void add_last_finaliser(lua_State *L) {
  lua_newuserdatauv(L, 0, 0);
  lua_newtable(L);
  lua_pushcfunction(L, end_last_game);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  luaL_ref(L, LUA_REGISTRYINDEX);
}

static int boot(lua_State *L) {
  int count = (int)lua_tointeger(L, 1);
  char **arguments = lua_touserdata(L, 2);
  add_last_finaliser(L);
  luaL_openlibs(L);
  bind_push_module_loader(L, "moth.host.boot");
  bind_push_module_loader(L, "moth.native.host");
  lua_call(L, 0, 1);
  lua_createtable(L, count, 0);
  for (int i = 1; i < count; i++) {
    lua_pushstring(L, arguments[i]);
    lua_rawseti(L, -2, i);
  }
  lua_call(L, 2, 1);
  return 1;
}

int main(int count, char **arguments) {
  signal(SIGXFSZ, SIG_IGN); /* a write past the file size limit fails with an error instead */
  setvbuf(stdout, NULL, _IOLBF, 0);
  lua_State *L = bind_new_state();
  if (!L) {
    fputs("moth: not enough memory\n", stderr);
    return 1;
  }
  lua_pushcfunction(L, boot);
  lua_pushinteger(L, count);
  lua_pushlightuserdata(L, arguments);
  int status = 1;
  if (lua_pcall(L, 2, 1, 0) == LUA_OK)
    status = (int)lua_tointeger(L, -1);
  else
    fprintf(stderr, "moth: %s\n", lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "an error with no message");
  bind_end_game(L);
  lua_close(L);
#ifdef MOTH_SANITIZE
  return status; /* the leak check runs at exit */
#else
  /* Taking the GL driver apart would only delay the exit. */
  fflush(NULL);
  _Exit(status);
#endif
}
