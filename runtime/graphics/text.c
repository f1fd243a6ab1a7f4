#include "graphics/text.h"

#include <linebreak.h>
#include <math.h>
#include <utf8proc.h>

#include "base/error.h"
#include "base/memory.h"

enum { REPLACEMENT = 0xFFFD, TAB_SPACES = 4 };

typedef struct {
  MothGlyph *glyph; /* NULL for what has no ink and no width */
  int x;
} Place;

/* Characters from `start` up to `end`; the following line begins at `next`. */
typedef struct {
  size_t start, end, next;
  int width;
} Line;

/* The text in hand. The arrays are kept between calls. */
static utf32_t *characters;
static Place *places;
static char *breaks;
static size_t count, character_capacity, place_capacity, break_capacity;

static bool is_invisible(int32_t character) {
  if (character < 0x80) return character < ' ' || character == 0x7F;
  const utf8proc_property_t *property = utf8proc_get_property(character);
  return property->ignorable || property->category == UTF8PROC_CATEGORY_CC;
}

static bool is_blank(size_t at) {
  return characters[at] == ' ' || characters[at] == '\t' || characters[at] == 0x3000;
}

static bool decode(const MothText *text) {
  size_t size = text->size;
  if (size > MOTH_TEXT_SIZE_LIMIT) return moth_fail("the text is longer than %d bytes", MOTH_TEXT_SIZE_LIMIT);
  if (!MOTH_RESERVE(characters, character_capacity, size) || !MOTH_RESERVE(places, place_capacity, size) ||
      !MOTH_RESERVE(breaks, break_capacity, size))
    return false;
  const uint8_t *bytes = (const uint8_t *)text->bytes;
  count = 0;
  for (size_t at = 0; at < size; count++) {
    int32_t character = bytes[at];
    utf8proc_ssize_t length = character < 0x80 ? 1 : utf8proc_iterate(bytes + at, size - at, &character);
    at += length > 0 ? length : 1;
    if (length <= 0) character = REPLACEMENT;
    if (character == '\r' && at < size && bytes[at] == '\n') at++;
    if (character == '\r' || character == 0x2028 || character == 0x2029) character = '\n';
    characters[count] = character;
    places[count].glyph = NULL;
    if (character != '\t' && is_invisible(character)) continue;
    places[count].glyph = moth_font_get_glyph(text->font, character == '\t' ? ' ' : character);
    if (!places[count].glyph) return false;
  }
  if (count > 0 && isfinite(text->width)) {
    init_linebreak();
    set_linebreaks_utf32(characters, count, NULL, breaks);
  }
  return true;
}

/* Places as many characters as fit. A line's width takes in ink that overhangs its ends, and leaves out the blanks at
 * which it wraps. */
static Line lay_out_line(size_t start, double limit) {
  Line whole = {start, start, start, 0}, inked = whole, wrapped = whole;
  const MothGlyph *previous = NULL;
  int pen = 0;
  for (size_t at = start; at < count && characters[at] != '\n'; at++) {
    const MothGlyph *glyph = places[at].glyph;
    if (glyph) {
      pen += previous ? moth_glyph_get_kerning(previous, glyph) : (int)moth_max(0, -glyph->ink_left);
      places[at].x = pen;
      int right = pen + (int)moth_max(glyph->advance, glyph->ink_right), tab = TAB_SPACES * glyph->advance;
      pen = characters[at] == '\t' && tab > 0 ? (pen / tab + 1) * tab : pen + glyph->advance;
      /* A word that is wider than the line is cut, but never between a letter and its accent. */
      if (right > limit && !is_blank(at) && glyph->advance > 0 && previous)
        return wrapped.next > start ? wrapped : (Line){start, inked.end, at, inked.width};
      whole.width = (int)moth_max(whole.width, moth_max(right, pen));
      if (!is_blank(at)) inked = (Line){start, at + 1, at + 1, whole.width};
      previous = glyph;
      if (pen > INT32_MAX / 2) pen = INT32_MAX / 2;
    }
    whole.end = at + 1;
    if (isfinite(limit) && breaks[at] == LINEBREAK_ALLOWBREAK) wrapped = (Line){start, inked.end, at + 1, inked.width};
  }
  return (Line){start, whole.end, whole.end + 1, whole.width > limit ? inked.width : whole.width};
}

bool moth_text_measure(const MothText *text, MothVec2 *size) {
  if (!decode(text)) return false;
  *size = (MothVec2){0, 0};
  for (Line line = {0}; line.next <= count; size->y += moth_font_get_line_height(text->font)) {
    line = lay_out_line(line.next, text->width);
    size->x = moth_max(size->x, line.width);
  }
  return true;
}

bool moth_text_draw(const MothText *text, const MothPlacement *placement) {
  if (!decode(text)) return false;
  double y = moth_font_get_baseline(text->font), room = isfinite(text->width) ? text->width : 0;
  for (Line line = {0}; line.next <= count; y += moth_font_get_line_height(text->font)) {
    line = lay_out_line(line.next, text->width);
    double x = floor((room - line.width) * text->align / 2);
    for (size_t at = line.start; at < line.end; at++)
      if (places[at].glyph && !moth_glyph_draw(places[at].glyph, (MothVec2){x + places[at].x, y}, placement))
        return false;
  }
  return true;
}
