#include "support/buffer.h"

#include "base/memory.h"
#include "support/object.h"

static void destroy(void *payload) {
  moth_free(((MothBytes *)payload)->data);
}

static const luaL_Reg no_methods[] = {{NULL, NULL}};
static const BindType buffer_type = {"moth.native.Buffer", sizeof(MothBytes), 0, no_methods, destroy};

MothBytes *bind_new_buffer(lua_State *L) {
  return bind_new_object(L, &buffer_type);
}

void bind_push_buffer(lua_State *L, MothBytes *buffer) {
  lua_pushlstring(L, (const char *)buffer->data, buffer->size);
  bind_release_object(buffer);
}
