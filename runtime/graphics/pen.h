/* The drawing state. A change of target, viewport or clip draws what is queued, and can fail as that can. */
#ifndef MOTH_GRAPHICS_PEN_H
#define MOTH_GRAPHICS_PEN_H
#include "graphics/draw.h"
#include "graphics/queue.h"
#include "viewport/projection.h"

/* Read it freely. Only `line_width` may be written. */
typedef struct {
  MothColor color;
  double depth, line_width;
  MothBlend blend;
  MothShader *shader;
  MothTexture *screen;
  MothImage *canvas;
  bool has_clip;
  MothRect clip;
  const void *view; /* tells one viewport from another; NULL for none */
  MothProjection projection;
  MothVec2 parallax;
  /* What follows from those. A position times `zoom`, plus a shift, is in the target's pixels. */
  uint8_t tint[4];
  MothTexture *target;
  MothArea scissor;
  double left, top, right, bottom; /* the scissor's edges; nothing is between them when it is empty */
  float sight[4];                  /* the same for one comparison: right, bottom, -left, -top */
  double zoom;
  MothVec2 shift, whole_shift;
} MothPen;

extern MothPen moth_pen;

/* Draws what is queued, then starts afresh on `screen`, even on failure. With NULL, nothing can be seen. */
bool moth_pen_reset(MothTexture *screen);
bool moth_pen_flush(void);

void moth_pen_set_depth(double depth);
void moth_pen_set_blend(MothBlend blend);
/* Each takes NULL for none. */
void moth_pen_set_shader(MothShader *shader);
bool moth_pen_set_canvas(MothImage *canvas);
bool moth_pen_set_clip(const MothRect *clip);
bool moth_pen_set_view(const void *view, const MothProjection *projection);

bool moth_pen_clear(MothColor color);

/* False for NaN too. */
static inline bool moth_pen_can_see(double left, double top, double right, double bottom) {
  return left < moth_pen.right && right > moth_pen.left && top < moth_pen.bottom && bottom > moth_pen.top;
}
#endif
