/* Lines and shapes, drawn as draw.h says. No pixel of a fill is covered twice, so translucent ones are even. */
#ifndef MOTH_GRAPHICS_SHAPES_H
#define MOTH_GRAPHICS_SHAPES_H
#include <stdbool.h>
#include <stddef.h>

#include "base/geometry.h"

enum { MOTH_SHAPE_POINT_LIMIT = 1 << 14 };

/* Outlines lie inside the shape. */
bool moth_draw_rectangle(MothRect box, bool is_filled);
/* The radius is at most half of the shorter side. */
bool moth_draw_rounded_rectangle(MothRect box, double radius, bool is_filled);
bool moth_draw_circle(MothVec2 centre, double radius, bool is_filled);
/* These two overwrite the points. A polygon may be concave, or cross itself. */
bool moth_draw_polygon(MothVec2 *points, size_t count);
bool moth_draw_line(MothVec2 *points, size_t count, bool is_closed);
#endif
