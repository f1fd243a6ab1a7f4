/* moth.native.renderer: the frame's steps. */
#include "graphics/frame.h"
#include "graphics/images.h"
#include "graphics/viewport.h"
#include "support/arguments.h"
#include "support/module.h"

enum { WINDOW_LIMIT = 1 << 20 };

static int apply_settings(lua_State *L, bool (*apply)(int width, int height, MothFilter filter)) {
  static const char *const filters[] = {"nearest", "linear", NULL};
  int width = (int)bind_check_integer(L, 1, "width", 1, MOTH_IMAGE_SIZE_LIMIT);
  int height = (int)bind_check_integer(L, 2, "height", 1, MOTH_IMAGE_SIZE_LIMIT);
  bind_require(L, apply(width, height, bind_check_enum(L, 3, "filter", filters)));
  return 0;
}

static int start(lua_State *L) {
  bind_moment = (MothMoment){.alpha = 1};
  return apply_settings(L, moth_frame_start);
}

static int configure(lua_State *L) {
  return apply_settings(L, moth_frame_configure);
}

static int stop(lua_State *L) {
  (void)L;
  moth_frame_stop();
  return 0;
}

static int begin_frame(lua_State *L) {
  bind_age_image_cache(L);
  bind_forget_frame_views(L);
  bind_require(L, moth_frame_begin());
  return 0;
}

static int end_frame(lua_State *L) {
  bind_moment.phase = MOTH_PHASE_BETWEEN;
  bind_moment.alpha = 1;
  bind_require(L, moth_frame_end());
  return 0;
}

static int check_length(lua_State *L, int index, const char *name) {
  return (int)bind_check_integer(L, index, name, 0, WINDOW_LIMIT);
}

static int present(lua_State *L) {
  MothArea box = {(int)bind_check_integer(L, 1, "x", -WINDOW_LIMIT, WINDOW_LIMIT),
                  (int)bind_check_integer(L, 2, "y", -WINDOW_LIMIT, WINDOW_LIMIT), check_length(L, 3, "width"),
                  check_length(L, 4, "height")};
  bind_require(L, moth_frame_present(box, check_length(L, 5, "window_width"), check_length(L, 6, "window_height")));
  return 0;
}

static int begin_overlay(lua_State *L) {
  bind_require(L, moth_frame_begin_overlay(check_length(L, 1, "window_width"), check_length(L, 2, "window_height")));
  return 0;
}

static int end_overlay(lua_State *L) {
  bind_require(L, moth_frame_end_overlay());
  return 0;
}

static int get_texture_memory(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)moth_texture_get_memory());
  return 1;
}

static const luaL_Reg functions[] = {{"start", start},
                                     {"configure", configure},
                                     {"stop", stop},
                                     {"begin_frame", begin_frame},
                                     {"end_frame", end_frame},
                                     {"present", present},
                                     {"begin_overlay", begin_overlay},
                                     {"end_overlay", end_overlay},
                                     {"get_frame_viewports", bind_push_frame_views},
                                     {"get_texture_memory", get_texture_memory},
                                     {NULL, NULL}};

BIND_MODULE(native_renderer) {
  return bind_new_module(L, functions);
}
