#ifndef MOTH_HOST_ALLOCATOR_H
#define MOTH_HOST_ALLOCATOR_H
#include <lua.h>

/* A Lua state whose small blocks come from size classes, and whose heap has a limit. NULL when memory runs out. */
lua_State *bind_new_state(void);
#endif
