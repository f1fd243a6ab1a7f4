#include "graphics/font.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "graphics/draw.h"
#include "platform/libraries.h"

enum { PAGE_LENGTH = 128, KERNING_SLOTS = 2048, CACHED_TEXEL_LIMIT = 16 << 20 };

typedef struct {
  int32_t first, second;
  int distance;
} Kerning;

struct MothFont {
  MothFontStyle style;
  uint8_t *file; /* SDL_ttf reads it for as long as the face is open */
  TTF_Font *face;
  MothGlyph **pages; /* of PAGE_LENGTH characters each, made when first needed */
  size_t page_capacity, cached_texels;
  Kerning kernings[KERNING_SLOTS];
  MothFont *fallbacks[MOTH_FONT_FALLBACK_LIMIT]; /* NULL for one that has been destroyed */
  MothFont *next;
};

static MothFont *all_fonts;

static void forget_pictures(MothFont *font) {
  for (size_t page = 0; page < font->page_capacity; page++) {
    for (int i = 0; font->pages[page] && i < PAGE_LENGTH; i++) {
      MothGlyph *glyph = &font->pages[page][i];
      moth_image_release(glyph->image);
      glyph->image = NULL;
      glyph->is_rendered = false;
    }
  }
  font->cached_texels = 0;
}

static void close_face(MothFont *font) {
  forget_pictures(font);
  for (size_t page = 0; page < font->page_capacity; page++) moth_free(font->pages[page]);
  moth_free(font->pages);
  font->pages = NULL;
  font->page_capacity = 0;
  memset(font->kernings, 0, sizeof font->kernings);
  if (font->face) moth_ttf.CloseFont(font->face);
  moth_free(font->file);
}

static uint64_t read_big_endian(const uint8_t *bytes, int count) {
  uint64_t value = 0;
  for (int i = 0; i < count; i++) value = value << 8 | bytes[i];
  return value;
}

/* FreeType passes over a table that lies beyond the end of the file, and would draw blanks. */
static bool is_cut_short(const uint8_t *file, size_t size) {
  if (size < 12 || (memcmp(file, "\0\1\0\0", 4) != 0 && memcmp(file, "OTTO", 4) != 0)) return false;
  for (size_t table = 0, at = 12; table < read_big_endian(file + 4, 2); table++, at += 16)
    if (at + 16 > size || read_big_endian(file + at + 8, 4) + read_big_endian(file + at + 12, 4) > size) return true;
  return false;
}

bool moth_font_replace(MothFont *font, const uint8_t *file, size_t size) {
  if (size == 0) return moth_fail("the file is empty");
  if (is_cut_short(file, size)) return moth_fail("the font file is cut short");
  if (!moth_ttf_open()) return false;
  if (!moth_ttf.WasInit() && moth_ttf.Init() != 0) return moth_fail("%s", SDL_GetError());
  uint8_t *copy = moth_reallocate(NULL, size, 1);
  if (!copy) return false;
  TTF_Font *face = moth_ttf.OpenFontRW(SDL_RWFromConstMem(memcpy(copy, file, size), (int)size), 1, font->style.size);
  if (!face) {
    moth_free(copy);
    return moth_fail("not a TrueType or OpenType font, or a damaged one (%s)", SDL_GetError());
  }
  moth_ttf.SetFontHinting(face, font->style.is_smooth ? TTF_HINTING_NORMAL : TTF_HINTING_MONO);
  close_face(font);
  font->file = copy;
  font->face = face;
  return true;
}

MothFont *moth_font_create(const uint8_t *file, size_t size, MothFontStyle style) {
  MothFont *font = moth_allocate(1, sizeof *font);
  if (!font) return NULL;
  font->style = style;
  if (!moth_font_replace(font, file, size)) {
    moth_free(font);
    return NULL;
  }
  font->next = all_fonts;
  return all_fonts = font;
}

void moth_font_destroy(MothFont *font) {
  if (!font) return;
  for (MothFont **link = &all_fonts; *link; link = &(*link)->next) {
    if (*link == font) *link = font->next;
    if (!*link) break;
    for (int i = 0; i < MOTH_FONT_FALLBACK_LIMIT; i++)
      if ((*link)->fallbacks[i] == font) (*link)->fallbacks[i] = NULL;
  }
  close_face(font);
  moth_free(font);
}

void moth_font_set_fallbacks(MothFont *font, MothFont *const *fallbacks, int count) {
  for (int i = 0; i < MOTH_FONT_FALLBACK_LIMIT; i++) font->fallbacks[i] = i < count ? fallbacks[i] : NULL;
}

int moth_font_get_line_height(const MothFont *font) {
  if (font->style.line_height) return font->style.line_height;
  return SDL_max(moth_ttf.FontLineSkip(font->face), moth_ttf.FontHeight(font->face));
}

int moth_font_get_baseline(const MothFont *font) {
  return moth_ttf.FontAscent(font->face);
}

static bool add_page(MothFont *font, size_t page) {
  size_t known = font->page_capacity;
  if (!MOTH_RESERVE(font->pages, font->page_capacity, page + 1)) return false;
  while (known < font->page_capacity) font->pages[known++] = NULL;
  font->pages[page] = moth_allocate(PAGE_LENGTH, sizeof(MothGlyph));
  return font->pages[page];
}

static MothGlyph *get_own_glyph(MothFont *font, int32_t character) {
  size_t page = (size_t)character / PAGE_LENGTH;
  if ((page >= font->page_capacity || !font->pages[page]) && !add_page(font, page)) return NULL;
  MothGlyph *glyph = &font->pages[page][character % PAGE_LENGTH];
  if (glyph->font) return glyph;
  *glyph = (MothGlyph){.font = font, .character = character};
  glyph->is_provided = moth_ttf.GlyphIsProvided32(font->face, character);
  moth_ttf.GlyphMetrics32(font->face, character, &glyph->ink_left, &glyph->ink_right, NULL, NULL, &glyph->advance);
  return glyph;
}

MothGlyph *moth_font_get_glyph(MothFont *font, int32_t character) {
  MothGlyph *own = get_own_glyph(font, character);
  if (!own || own->is_provided) return own;
  for (int i = 0; i < MOTH_FONT_FALLBACK_LIMIT; i++) {
    MothGlyph *other = font->fallbacks[i] ? get_own_glyph(font->fallbacks[i], character) : own;
    if (!other || other->is_provided) return other;
  }
  return get_own_glyph(font, 0xFFFF); /* which no font has, so that all that are missing share one picture */
}

int moth_glyph_get_kerning(const MothGlyph *first, const MothGlyph *second) {
  if (first->font != second->font) return 0;
  Kerning *slot = &first->font->kernings[(first->character * 131 + second->character) % KERNING_SLOTS];
  if (slot->first != first->character || slot->second != second->character) {
    int distance = moth_ttf.GetFontKerningSizeGlyphs32(first->font->face, first->character, second->character);
    *slot = (Kerning){first->character, second->character, distance};
  }
  return slot->distance;
}

static MothArea find_ink(const SDL_Surface *surface) {
  int left = surface->w, top = surface->h, right = 0, bottom = 0;
  for (int y = 0; y < surface->h; y++) {
    for (int x = 0; x < surface->w; x++) {
      if (!((const uint8_t *)surface->pixels)[y * surface->pitch + x * 4 + 3]) continue;
      left = SDL_min(left, x);
      top = SDL_min(top, y);
      right = SDL_max(right, x + 1);
      bottom = y + 1;
    }
  }
  return (MothArea){left, top, right - left, bottom - top};
}

/* SDL_ttf draws a glyph in a box as tall as a line, which it extends left and up where the ink needs it. */
static bool keep_ink(MothGlyph *glyph, SDL_Surface *surface, int ink_top) {
  MothFont *font = glyph->font;
  MothArea ink = find_ink(surface);
  if (ink.width <= 0) return true;
  uint8_t *rgba = surface->pixels;
  size_t row = (size_t)ink.width * 4;
  for (int y = 0; y < ink.height; y++) memmove(rgba + y * row, rgba + (ink.y + y) * surface->pitch + ink.x * 4, row);
  if (font->cached_texels > CACHED_TEXEL_LIMIT) forget_pictures(font);
  font->cached_texels += (size_t)ink.width * ink.height;
  glyph->left = SDL_min(0, glyph->ink_left) + ink.x;
  glyph->top = ink.y - SDL_max(moth_ttf.FontAscent(font->face), ink_top);
  glyph->image = moth_image_create(rgba, ink.width, ink.height, MOTH_FILTER_GLYPH);
  return glyph->image;
}

static bool render(MothGlyph *glyph) {
  const MothFont *font = glyph->font;
  const SDL_Color white = {255, 255, 255, 255};
  int ink_top = 0, ink_bottom = 0;
  moth_ttf.GlyphMetrics32(font->face, glyph->character, NULL, NULL, &ink_bottom, &ink_top, NULL);
  if (glyph->ink_right <= glyph->ink_left) return true;
  if (SDL_max(glyph->ink_right - glyph->ink_left, ink_top - ink_bottom) > 8 * MOTH_FONT_SIZE_LIMIT)
    return moth_fail("the font's glyph for U+%04X is too large to draw", (unsigned)glyph->character);
  SDL_Surface *drawn = font->style.is_smooth ? moth_ttf.RenderGlyph32_Blended(font->face, glyph->character, white)
                                             : moth_ttf.RenderGlyph32_Solid(font->face, glyph->character, white);
  SDL_Surface *surface = drawn ? SDL_ConvertSurfaceFormat(drawn, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
  bool ok = surface ? keep_ink(glyph, surface, ink_top)
                    : moth_fail("cannot draw the glyph for U+%04X: %s", (unsigned)glyph->character, SDL_GetError());
  SDL_FreeSurface(drawn);
  SDL_FreeSurface(surface);
  return ok;
}

bool moth_glyph_draw(MothGlyph *glyph, MothVec2 pen, const MothPlacement *text) {
  if (!glyph->is_rendered && !render(glyph)) return false;
  glyph->is_rendered = true;
  if (!glyph->image) return true;
  MothVec2 corner = {pen.x + glyph->left, pen.y + glyph->top};
  if (text->angle == 0 && text->scale_x == 1 && text->scale_y == 1)
    return moth_draw_image(glyph->image, text->x + corner.x - text->origin_x, text->y + corner.y - text->origin_y);
  MothPlacement placement = *text;
  placement.origin_x -= corner.x;
  placement.origin_y -= corner.y;
  return moth_draw_placed(glyph->image, &placement);
}
