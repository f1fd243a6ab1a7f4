/* moth.native.frames: what a packed sprite sheet needs of an image region. */
#include "graphics/images.h"
#include "support/arguments.h"
#include "support/module.h"

static int check_pixels(lua_State *L, int index, const char *name, int least) {
  return (int)bind_check_integer(L, index, name, least, MOTH_IMAGE_SIZE_LIMIT);
}

static int add_margins(lua_State *L) {
  MothArea frame = {check_pixels(L, 2, "x", -MOTH_IMAGE_SIZE_LIMIT), check_pixels(L, 3, "y", -MOTH_IMAGE_SIZE_LIMIT),
                    check_pixels(L, 4, "width", 1), check_pixels(L, 5, "height", 1)};
  moth_image_add_margins(bind_check_image(L, 1, "region"), frame);
  return 0;
}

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

static const luaL_Reg functions[] = {{"add_margins", add_margins}, {"replace", replace}, {NULL, NULL}};

BIND_MODULE(native_frames) {
  return bind_new_module(L, functions);
}
