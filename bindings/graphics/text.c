#include "graphics/parts.h"

void bind_add_text_functions(lua_State *L) {
  (void)L;
}
