#include "graphics/image.h"

#include "base/memory.h"
#include "graphics/atlas.h"
#include "graphics/pixels.h"
#include "graphics/program.h"

typedef struct MothSheet {
  MothRoom *room;
  MothImage *images;
} MothSheet;

MothFilter moth_default_filter;

static int clamp(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}

static MothArea intersect(MothArea a, MothArea b) {
  int left = clamp(a.x, b.x, b.x + b.width), right = clamp(a.x + a.width, left, b.x + b.width);
  int top = clamp(a.y, b.y, b.y + b.height), bottom = clamp(a.y + a.height, top, b.y + b.height);
  return (MothArea){left, top, right - left, bottom - top};
}

static void drop_copy(MothImage *image) {
  if (image->copy) moth_texture_destroy(image->copy);
  moth_free(image->copy);
  image->copy = NULL;
}

/* Works out what drawing needs from where the sheet is now. */
static void locate(MothImage *image) {
  const MothRoom *room = image->sheet->room;
  MothArea sheet = {0, 0, room->area.width, room->area.height};
  if (image->is_whole) {
    image->wanted = sheet;
    image->width = sheet.width;
    image->height = sheet.height;
  }
  image->texels = intersect(image->wanted, sheet);
  image->texels.x += room->area.x;
  image->texels.y += room->area.y;
  image->texture = room->texture;
  image->layer = room->layer;
  drop_copy(image);
}

static MothImage *join_sheet(MothImage *image, MothSheet *sheet) {
  image->references = 1;
  image->sheet = sheet;
  image->next = sheet->images;
  if (image->next) image->next->previous = image;
  sheet->images = image;
  locate(image);
  return image;
}

static MothImage *create(int width, int height, MothFilter filter, bool is_canvas) {
  if (!moth_pixels_check_size(width, height)) return NULL;
  MothImage *image = moth_allocate(1, sizeof *image);
  MothSheet *sheet = moth_allocate(1, sizeof *sheet);
  if (image && sheet) sheet->room = moth_atlas_reserve(width, height, is_canvas);
  if (!image || !sheet || !sheet->room) {
    moth_free(image);
    moth_free(sheet);
    return NULL;
  }
  *image = (MothImage){.filter = filter, .is_whole = true};
  return join_sheet(image, sheet);
}

MothImage *moth_image_create(const uint8_t *rgba, int width, int height, MothFilter filter) {
  MothImage *image = create(width, height, filter, false);
  if (image) moth_texture_write(image->texture, image->layer, image->texels, rgba);
  return image;
}

MothImage *moth_image_create_canvas(int width, int height, MothFilter filter) {
  MothImage *canvas = create(width, height, filter, true);
  if (!canvas) return NULL;
  moth_device_set_target(canvas->texture, canvas->texels);
  moth_device_clear(0, 0, 0, 0);
  return canvas;
}

MothImage *moth_image_create_region(MothImage *parent, MothArea area) {
  MothImage *region = moth_allocate(1, sizeof *region);
  if (!region) return NULL;
  MothArea in_sheet = {area.x - parent->left + parent->wanted.x, area.y - parent->top + parent->wanted.y, area.width,
                       area.height};
  /* A whole sheet may yet grow into what it lacks now. */
  MothArea reach = parent->is_whole ? (MothArea){0, 0, MOTH_IMAGE_SIZE_LIMIT, MOTH_IMAGE_SIZE_LIMIT} : parent->wanted;
  *region = (MothImage){.width = area.width, .height = area.height, .filter = parent->filter};
  region->wanted = intersect(in_sheet, reach);
  region->left = region->wanted.x - in_sheet.x;
  region->top = region->wanted.y - in_sheet.y;
  return join_sheet(region, parent->sheet);
}

void moth_image_add_margins(MothImage *region, MothArea frame) {
  region->left += frame.x;
  region->top += frame.y;
  region->width = frame.width;
  region->height = frame.height;
}

MothImage *moth_image_retain(MothImage *image) {
  image->references++;
  return image;
}

void moth_image_release(MothImage *image) {
  if (!image || --image->references > 0) return;
  MothSheet *sheet = image->sheet;
  *(image->previous ? &image->previous->next : &sheet->images) = image->next;
  if (image->next) image->next->previous = image->previous;
  drop_copy(image);
  moth_free(image);
  if (sheet->images) return;
  moth_atlas_free(sheet->room);
  moth_free(sheet);
}

bool moth_image_replace(MothImage *image, const uint8_t *rgba, int width, int height) {
  MothRoom *room = moth_pixels_check_size(width, height) ? moth_atlas_reserve(width, height, false) : NULL;
  if (!room) return false;
  moth_texture_write(room->texture, room->layer, room->area, rgba);
  moth_atlas_free(image->sheet->room);
  image->sheet->room = room;
  for (MothImage *each = image->sheet->images; each; each = each->next) locate(each);
  return true;
}

static bool create_copy(MothImage *image) {
  MothFilter filter = moth_image_is_linear(image) ? MOTH_FILTER_LINEAR : MOTH_FILTER_NEAREST;
  image->copy = moth_allocate(1, sizeof *image->copy);
  image->copy_version = 0;
  if (image->copy && moth_texture_create(image->width, image->height, 0, filter, image->copy)) return true;
  drop_copy(image);
  return false;
}

const MothTexture *moth_image_update_copy(MothImage *image) {
  if (image->copy && image->copy_version == image->texture->version) return image->copy;
  const MothProgram *program = moth_program_get(MOTH_PROGRAM_STRAIGHT);
  if (!program || (!image->copy && !create_copy(image))) return NULL;
  MothQuad quad =
      moth_quad_stretch(image->texels, (MothArea){image->left, image->top, image->texels.width, image->texels.height});
  quad.layer = image->layer;
  moth_device_set_target(image->copy, moth_texture_get_area(image->copy));
  moth_device_clear(0, 0, 0, 0);
  moth_device_upload(&quad, 1);
  moth_program_use(program, image->copy, image->texture);
  moth_device_draw(image->texture, MOTH_BLEND_REPLACE, 0, 1);
  image->copy_version = image->texture->version;
  return image->copy;
}
