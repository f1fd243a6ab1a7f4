/* Lays out UTF-8 text. Measuring and drawing share the layout, so they agree. */
#ifndef MOTH_GRAPHICS_TEXT_H
#define MOTH_GRAPHICS_TEXT_H
#include "base/geometry.h"
#include "graphics/font.h"

enum { MOTH_TEXT_SIZE_LIMIT = 1 << 20 };

typedef enum { MOTH_ALIGN_LEFT, MOTH_ALIGN_CENTER, MOTH_ALIGN_RIGHT } MothAlign;

typedef struct {
  MothFont *font;
  const char *bytes; /* what is not UTF-8 shows as U+FFFD */
  size_t size;
  double width; /* to wrap at and align within; with INFINITY, lines align about x */
  MothAlign align;
} MothText;

/* These fail past the size limit, and when memory runs out. */
bool moth_text_measure(const MothText *text, MothVec2 *size);
bool moth_text_draw(const MothText *text, const MothPlacement *placement);
#endif
