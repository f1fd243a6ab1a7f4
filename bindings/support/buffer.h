/* Bytes from the runtime on their way to becoming a Lua string. */
#ifndef MOTH_SUPPORT_BUFFER_H
#define MOTH_SUPPORT_BUFFER_H
#include <lua.h>

#include "base/bytes.h"

/* Pushes an object that owns the empty MothBytes it returns, so that an error later on leaks nothing. */
MothBytes *bind_new_buffer(lua_State *L);
/* Pushes the buffer's bytes as a string, and frees them. */
void bind_push_buffer(lua_State *L, MothBytes *buffer);
#endif
