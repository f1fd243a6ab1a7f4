/* The functions of moth.graphics that set and get the drawing state. */
#include "graphics/frame.h"
#include "graphics/geometry.h"
#include "graphics/images.h"
#include "graphics/parts.h"
#include "graphics/pen.h"
#include "graphics/shaders.h"
#include "graphics/viewport.h"
#include "support/module.h"

static const char *const blends[] = {"alpha", "add", "subtract", "multiply", "screen", "replace", NULL};

/* The objects last given to the setters, for the getters. */
static const char objects_key = 0;
enum { CANVAS = 1, VIEWPORT, SHADER };

static int remember(lua_State *L, int slot) {
  bind_push_game_table(L, &objects_key, NULL);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, slot);
  return 0;
}

static int recall(lua_State *L, int slot, bool is_set) {
  bind_push_game_table(L, &objects_key, NULL);
  lua_rawgeti(L, -1, is_set ? slot : 0);
  return 1;
}

static MothColor check_color(lua_State *L) {
  MothColor color;
  color.r = bind_check_number(L, 1, "r");
  color.g = bind_check_number(L, 2, "g");
  color.b = bind_check_number(L, 3, "b");
  color.a = bind_optional_number(L, 4, "a", 1);
  return color;
}

static int clear(lua_State *L) {
  bind_require(L, moth_pen_clear(lua_gettop(L) == 0 ? (MothColor){0} : check_color(L)));
  return 0;
}

static int set_color(lua_State *L) {
  moth_draw_set_color(check_color(L));
  return 0;
}

static int get_color(lua_State *L) {
  lua_pushnumber(L, moth_pen.color.r);
  lua_pushnumber(L, moth_pen.color.g);
  lua_pushnumber(L, moth_pen.color.b);
  lua_pushnumber(L, moth_pen.color.a);
  return 4;
}

static int set_blend(lua_State *L) {
  moth_pen_set_blend(bind_check_enum(L, 1, "mode", blends));
  return 0;
}

static int get_blend(lua_State *L) {
  lua_pushstring(L, blends[moth_pen.blend]);
  return 1;
}

static int set_depth(lua_State *L) {
  moth_pen_set_depth(bind_check_number(L, 1, "z"));
  return 0;
}

static int get_depth(lua_State *L) {
  lua_pushnumber(L, moth_pen.depth);
  return 1;
}

static int set_line_width(lua_State *L) {
  moth_pen.line_width = bind_check_range(L, 1, "width", 0, INFINITY);
  return 0;
}

static int get_line_width(lua_State *L) {
  lua_pushnumber(L, moth_pen.line_width);
  return 1;
}

static int set_clip(lua_State *L) {
  bool is_lifted = lua_isnoneornil(L, 1) && lua_isnoneornil(L, 2);
  MothRect box = is_lifted ? (MothRect){0} : bind_check_box_arguments(L, 1);
  bind_require(L, moth_pen_set_clip(is_lifted ? NULL : &box));
  return 0;
}

static int get_clip(lua_State *L) {
  if (moth_pen.has_clip) return bind_push_box(L, moth_pen.clip);
  lua_pushnil(L);
  return 1;
}

static int set_canvas(lua_State *L) {
  lua_settop(L, 1);
  MothImage **canvas = lua_isnil(L, 1) ? NULL : bind_check_object(L, 1, "canvas", &bind_canvas_type);
  bind_require(L, moth_pen_set_canvas(canvas ? *canvas : NULL));
  return remember(L, CANVAS);
}

static int get_canvas(lua_State *L) {
  return recall(L, CANVAS, moth_pen.canvas != NULL);
}

static int set_viewport(lua_State *L) {
  lua_settop(L, 3);
  const MothView *view = lua_isnil(L, 1) ? NULL : bind_check_view(L, 1, "view");
  MothVec2 parallax;
  parallax.x = bind_optional_number(L, 2, "parallax_x", 1);
  parallax.y = bind_optional_number(L, 3, "parallax_y", parallax.x);
  MothProjection projection = view ? moth_view_project(view, &bind_moment) : (MothProjection){0};
  bind_require(L, moth_pen_set_view(view, &projection));
  moth_draw_set_parallax(parallax);
  if (view && !moth_pen.canvas) bind_note_frame_view(L, 1);
  return remember(L, VIEWPORT);
}

static int get_viewport(lua_State *L) {
  recall(L, VIEWPORT, moth_pen.view != NULL);
  return moth_pen.view ? 1 + bind_push_point(L, moth_pen.parallax) : 1;
}

static int get_visible(lua_State *L) {
  return bind_push_box(L, moth_draw_get_visible());
}

static int set_shader(lua_State *L) {
  lua_settop(L, 1);
  moth_pen_set_shader(lua_isnil(L, 1) ? NULL : bind_check_shader(L, 1, "shader"));
  return remember(L, SHADER);
}

static int get_shader(lua_State *L) {
  return recall(L, SHADER, moth_pen.shader != NULL);
}

static int get_stats(lua_State *L) {
  MothStats stats = moth_frame_get_stats();
  const char *names[] = {"draw_calls", "sprites", "culled"};
  size_t counts[] = {stats.draw_calls, stats.sprites, stats.culled};
  bind_push_list(L, 1);
  for (int i = 0; i < 3; i++) {
    lua_pushstring(L, names[i]);
    lua_pushinteger(L, (lua_Integer)counts[i]);
    lua_rawset(L, -3);
  }
  return 1;
}

void bind_add_state_functions(lua_State *L) {
  static const luaL_Reg functions[] = {{"clear", clear},
                                       {"set_color", set_color},
                                       {"get_color", get_color},
                                       {"set_blend", set_blend},
                                       {"get_blend", get_blend},
                                       {"set_depth", set_depth},
                                       {"get_depth", get_depth},
                                       {"set_line_width", set_line_width},
                                       {"get_line_width", get_line_width},
                                       {"set_clip", set_clip},
                                       {"get_clip", get_clip},
                                       {"set_canvas", set_canvas},
                                       {"get_canvas", get_canvas},
                                       {"set_viewport", set_viewport},
                                       {"get_viewport", get_viewport},
                                       {"get_visible", get_visible},
                                       {"set_shader", set_shader},
                                       {"get_shader", get_shader},
                                       {"get_stats", get_stats},
                                       {NULL, NULL}};
  bind_add_functions(L, functions);
}
