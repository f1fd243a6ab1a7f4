/* Drawing, with the current colour, depth, blend mode, shader, viewport, clip and canvas. Coordinates are the world's
 * under a viewport, else the target's pixels. What is out of sight is culled. A call that returns false has set
 * moth_error(): the queue is full, memory ran out, or a canvas was drawn into itself. */
#ifndef MOTH_GRAPHICS_DRAW_H
#define MOTH_GRAPHICS_DRAW_H
#include <stddef.h>

#include "base/geometry.h"
#include "graphics/image.h"

/* Straight alpha, 0 to 1. */
typedef struct {
  double r, g, b, a;
} MothColor;

/* The image's point (origin_x, origin_y) lands on (x, y), and it scales and turns about that point. */
typedef struct {
  double x, y, angle, scale_x, scale_y, origin_x, origin_y;
} MothPlacement;

typedef struct {
  const double *x, *y;
} MothPositions;

/* Applied as Tiled does: diagonally first. */
enum { MOTH_FLIP_HORIZONTAL = 1, MOTH_FLIP_VERTICAL = 2, MOTH_FLIP_DIAGONAL = 4 };

bool moth_draw_image(const MothImage *image, double x, double y);
/* As moth_draw_image for each point `alpha` of the way from `from` to `to`. It is far cheaper a sprite, but takes a
 * draw call. */
bool moth_draw_crowd(const MothImage *image, size_t count, MothPositions from, MothPositions to, double alpha);
bool moth_draw_placed(const MothImage *image, const MothPlacement *placement);
/* Flips the image, then stretches it over `box`. Boxes that touch leave no seam, at any zoom. */
bool moth_draw_tile(const MothImage *image, MothRect box, unsigned flips);

/* To tint: get the colour, set its product with the tint, draw, and set it back. Both are cheap. */
MothColor moth_draw_get_color(void);
void moth_draw_set_color(MothColor color);

/* The box that can be seen now, in drawing coordinates, so with parallax applied. It ignores the clip.
 * Placing on whole pixels can bring up to one more pixel of the screen into sight. */
MothRect moth_draw_get_visible(void);
bool moth_draw_has_viewport(void);
/* Drawing scrolls by `factor` times the viewport's top left corner; with no viewport it has no effect. It is steadier
 * than adding an offset, which would be rounded twice, and it does not interrupt depth sorting. Parallax about the
 * view's centre, as Tiled's, is this plus a fixed offset of (1 - factor) * visible size / 2. */
void moth_draw_set_parallax(MothVec2 factor);
MothVec2 moth_draw_get_parallax(void);
#endif
