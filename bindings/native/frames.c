/* moth.native.frames: lets a sprite sheet reload without changing the identity of its frames. */
#include "graphics/images.h"
#include "support/module.h"

static int replace(lua_State *L) {
  MothImage **old = bind_test_object(L, 1, &bind_image_type);
  MothImage **new = bind_check_object(L, 2, "new", &bind_image_type);
  if (old) {
    MothImage *dropped = *old;
    *old = moth_image_retain(*new);
    moth_image_release(dropped);
    for (int i = 1; i <= bind_image_type.user_values; i++) {
      lua_getiuservalue(L, 2, i);
      lua_setiuservalue(L, 1, i);
    }
  }
  lua_pushvalue(L, old ? 1 : 2);
  return 1;
}

static const luaL_Reg functions[] = {{"replace", replace}, {NULL, NULL}};

BIND_MODULE(native_frames) {
  return bind_new_module(L, functions);
}
