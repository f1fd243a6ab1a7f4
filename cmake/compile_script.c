/* compile_script SOURCE NAME OUTPUT: compiles one of the engine's scripts, so that no start has to. Unlike luac, it is
 * sure to match the Lua that moth links, and it gives the chunk the name that marks it as the engine's. */
#include <lauxlib.h>
#include <stdio.h>

#include "support/raise.h"

static int write_part(lua_State *L, const void *part, size_t size, void *file) {
  (void)L;
  return fwrite(part, 1, size, file) != size;
}

static const char *read_part(lua_State *L, void *file, size_t *size) {
  static char part[4096];
  (void)L;
  *size = fread(part, 1, sizeof part, file);
  return part;
}

int main(int count, char **arguments) {
  FILE *source = count == 4 ? fopen(arguments[1], "rb") : NULL;
  lua_State *L = luaL_newstate();
  if (!source || !L) return 1;
  if (lua_load(L, read_part, source, lua_pushfstring(L, BIND_ENGINE_CHUNK "%s", arguments[2]), "t") != LUA_OK) {
    fprintf(stderr, "%s\n", lua_tostring(L, -1));
    return 1;
  }
  FILE *output = fopen(arguments[3], "wb");
  int failed = !output || lua_dump(L, write_part, output, 0) != 0 || fclose(output) != 0;
  fclose(source);
  lua_close(L);
  return failed;
}
