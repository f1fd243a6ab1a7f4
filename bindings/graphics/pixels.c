#include "graphics/parts.h"

void bind_add_pixel_functions(lua_State *L) {
  (void)L;
}
