/* moth.native.renderer: the frame's steps. Nothing is drawn yet. */
#include "support/module.h"

static int nothing(lua_State *L) {
  (void)L;
  return 0;
}

static const luaL_Reg functions[] = {{"start", nothing},         {"configure", nothing},   {"stop", nothing},
                                     {"begin_frame", nothing},   {"end_frame", nothing},   {"present", nothing},
                                     {"begin_overlay", nothing}, {"end_overlay", nothing}, {NULL, NULL}};

BIND_MODULE(native_renderer) {
  return bind_new_module(L, functions);
}
