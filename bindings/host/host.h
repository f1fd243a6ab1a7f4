#ifndef MOTH_HOST_HOST_H
#define MOTH_HOST_HOST_H
#include <lua.h>
#include <stdbool.h>

/* Pushes the function that opens an engine module, embedded or native. Pushes nothing when there is none. */
bool bind_push_module_loader(lua_State *L, const char *name);
#endif
