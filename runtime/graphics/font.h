/* A font file at one size, with its glyphs cached in the atlas. */
#ifndef MOTH_GRAPHICS_FONT_H
#define MOTH_GRAPHICS_FONT_H
#include <stddef.h>

#include "graphics/draw.h"

enum { MOTH_FONT_SIZE_LIMIT = 1024, MOTH_FONT_FALLBACK_LIMIT = 16 };

typedef struct MothFont MothFont;

typedef struct {
  int size;        /* of the em, in pixels */
  int line_height; /* 0 for the font's own */
  bool is_smooth;
} MothFontStyle;

/* Distances are from the pen, on the baseline. */
typedef struct {
  MothFont *font;
  int32_t character;
  int advance, ink_left, ink_right;
  /* The rest is the font's own. */
  bool is_provided, is_rendered;
  int left, top;
  MothImage *image;
} MothGlyph;

/* Copies the file's bytes. Returns NULL and sets moth_error() if they are not a whole font. */
MothFont *moth_font_create(const uint8_t *file, size_t size, MothFontStyle style);
/* Accepts NULL. The font stops being any other's fallback. */
void moth_font_destroy(MothFont *font);
/* On failure the font stays as it was. */
bool moth_font_replace(MothFont *font, const uint8_t *file, size_t size);
/* The fallbacks' own fallbacks are not consulted. */
void moth_font_set_fallbacks(MothFont *font, MothFont *const *fallbacks, int count);

int moth_font_get_line_height(const MothFont *font);
/* From the top of a line. */
int moth_font_get_baseline(const MothFont *font);
/* From the first font that has the character, else the font's own mark for a missing one. It lasts until that font is
 * replaced or destroyed. NULL when memory runs out. */
MothGlyph *moth_font_get_glyph(MothFont *font, int32_t character);
int moth_glyph_get_kerning(const MothGlyph *first, const MothGlyph *second);
/* `pen` is on the baseline, measured from the top left of a text that is placed as if it were an image. */
bool moth_glyph_draw(MothGlyph *glyph, MothVec2 pen, const MothPlacement *text);
#endif
