/* Points and boxes as plain arguments and results. */
#ifndef MOTH_BINDINGS_GRAPHICS_GEOMETRY_H
#define MOTH_BINDINGS_GRAPHICS_GEOMETRY_H
#include "support/arguments.h"

static inline MothVec2 bind_check_point(lua_State *L, int first) {
  double x = bind_check_number(L, first, "x");
  return (MothVec2){x, bind_check_number(L, first + 1, "y")};
}

static inline MothRect bind_check_box_arguments(lua_State *L, int first) {
  MothVec2 corner = bind_check_point(L, first);
  double width = bind_check_range(L, first + 2, "width", 0, INFINITY);
  return (MothRect){corner.x, corner.y, width, bind_check_range(L, first + 3, "height", 0, INFINITY)};
}

/* These return how many values they pushed. */
static inline int bind_push_point(lua_State *L, MothVec2 point) {
  lua_pushnumber(L, point.x);
  lua_pushnumber(L, point.y);
  return 2;
}

static inline int bind_push_box(lua_State *L, MothRect box) {
  bind_push_point(L, (MothVec2){box.x, box.y});
  return 2 + bind_push_point(L, (MothVec2){box.width, box.height});
}
#endif
