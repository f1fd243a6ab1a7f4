/* moth.graphics. */
#include "graphics/parts.h"
#include "support/module.h"

BIND_MODULE(graphics) {
  lua_newtable(L);
  bind_add_pixel_functions(L);
  bind_add_text_functions(L);
  return 1;
}
