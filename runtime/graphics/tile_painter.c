#include "graphics/tile_painter.h"

#include <math.h>

#include "base/error.h"

enum { REPEAT_LIMIT = 1 << 20 };

typedef struct {
  MothTileLook look;
  const MothTileLook *shown;
} Tile;

void moth_tile_painter_clear(MothTilePainter *painter) {
  for (size_t i = 0; i < painter->tiles.capacity; i++) {
    Tile *tile = painter->tiles.slots[i].value;
    if (tile) moth_image_release(tile->look.image);
  }
  moth_tile_index_clear(&painter->tiles);
}

static MothVec2 get_size(const MothTilePainter *painter, const MothTileLook *look) {
  return look->fills_cell ? painter->cell_size : (MothVec2){look->image->width, look->image->height};
}

/* Where the picture of a tile that is given `box` goes. Turned on its side, it keeps its bottom left corner. */
static MothRect place(const MothTileLook *look, uint32_t cell, MothRect box) {
  double scale_x = box.width / look->image->width, scale_y = box.height / look->image->height;
  MothVec2 size = {box.width, box.height};
  if (look->keeps_aspect) {
    scale_x = scale_y = moth_min(scale_x, scale_y);
    size = (MothVec2){look->image->width * scale_x, look->image->height * scale_y};
  }
  if (cell & MOTH_TILE_FLIP_DIAGONAL) {
    box = (MothRect){box.x, box.y + box.height - box.width, box.height, box.width};
    size = (MothVec2){size.y, size.x};
  }
  return (MothRect){box.x + (box.width - size.x) / 2 + look->offset.x * scale_x,
                    box.y + (box.height - size.y) / 2 + look->offset.y * scale_y, size.x, size.y};
}

bool moth_tile_painter_define(MothTilePainter *painter, uint32_t id, MothTileLook look) {
  Tile *tile = moth_tile_index_obtain(&painter->tiles, id, sizeof *tile);
  if (!tile) return false;
  moth_image_retain(look.image);
  moth_image_release(tile->look.image);
  *tile = (Tile){look, &tile->look};
  MothVec2 size = get_size(painter, &look), cell = painter->cell_size;
  for (int is_turned = 0; is_turned < 2; is_turned++) {
    MothRect box =
        place(&look, is_turned ? MOTH_TILE_FLIP_DIAGONAL : 0, (MothRect){0, cell.y - size.y, size.x, size.y});
    double across = moth_max(-box.x, box.x + box.width - cell.x), down = moth_max(-box.y, box.y + box.height - cell.y);
    painter->overhang = moth_max(painter->overhang, moth_max(across, down));
  }
  return true;
}

void moth_tile_painter_show(MothTilePainter *painter, uint32_t id, uint32_t frame) {
  Tile *tile = moth_tile_index_find(&painter->tiles, id), *shown = moth_tile_index_find(&painter->tiles, frame);
  if (tile && shown) tile->shown = &shown->look;
}

/* One layer being drawn. */
typedef struct {
  const MothTilePainter *painter;
  MothVec2 origin;
  bool has_failed;
  MothColor outer_color;
  MothVec2 outer_parallax;
} Pass;

static Pass begin_pass(const MothTilePainter *painter, MothVec2 offset) {
  MothLayerStyle style = painter->style;
  MothColor color = moth_draw_get_color();
  MothVec2 parallax = moth_draw_get_parallax(), origin = {style.position.x + offset.x, style.position.y + offset.y};
  moth_draw_set_color(
      (MothColor){color.r * style.tint.r, color.g * style.tint.g, color.b * style.tint.b, color.a * style.tint.a});
  if (moth_draw_has_viewport()) {
    /* Layers line up when the view's centre is on the map's parallax origin. */
    MothRect visible = moth_draw_get_visible();
    origin.x += (1 - style.parallax.x) * (visible.width / 2 - style.position.x - painter->parallax_origin.x);
    origin.y += (1 - style.parallax.y) * (visible.height / 2 - style.position.y - painter->parallax_origin.y);
    moth_draw_set_parallax((MothVec2){parallax.x * style.parallax.x, parallax.y * style.parallax.y});
  }
  return (Pass){painter, origin, false, color, parallax};
}

static bool end_pass(const Pass *pass) {
  moth_draw_set_color(pass->outer_color);
  moth_draw_set_parallax(pass->outer_parallax);
  return !pass->has_failed;
}

static unsigned get_flips(uint32_t cell) {
  return (cell & MOTH_TILE_FLIP_X ? MOTH_FLIP_HORIZONTAL : 0) | (cell & MOTH_TILE_FLIP_Y ? MOTH_FLIP_VERTICAL : 0) |
         (cell & MOTH_TILE_FLIP_DIAGONAL ? MOTH_FLIP_DIAGONAL : 0);
}

static void draw_cell(void *context, int column, int row, uint32_t cell) {
  Pass *pass = context;
  const Tile *tile = moth_tile_index_find(&pass->painter->tiles, cell & MOTH_TILE_ID);
  if (!tile || pass->has_failed) return;
  MothVec2 size = get_size(pass->painter, tile->shown), step = pass->painter->cell_size;
  MothRect box = {pass->origin.x + column * step.x, pass->origin.y + ((row + 1) * step.y - size.y), size.x, size.y};
  pass->has_failed = !moth_draw_tile(tile->shown->image, place(tile->shown, cell, box), get_flips(cell));
}

/* Any number, even NaN, gives a valid column or row. */
static int to_cell(double pixels, double cell_size) {
  return (int)moth_clamp(floor(pixels / cell_size), -MOTH_TILE_COORDINATE_LIMIT, MOTH_TILE_COORDINATE_LIMIT);
}

bool moth_tile_painter_draw_grid(const MothTilePainter *painter, MothTileGrid *grid, MothVec2 offset) {
  Pass pass = begin_pass(painter, offset);
  MothRect visible = moth_draw_get_visible();
  /* One more pixel, because the view is rounded to the screen's. */
  double left = visible.x - pass.origin.x, top = visible.y - pass.origin.y, margin = painter->overhang + 1;
  MothVec2 step = painter->cell_size;
  MothTileRange range = {to_cell(left - margin, step.x), to_cell(top - margin, step.y),
                         to_cell(left + visible.width + margin, step.x),
                         to_cell(top + visible.height + margin, step.y)};
  moth_tile_grid_visit(grid, range, painter->order, draw_cell, &pass);
  return end_pass(&pass);
}

static bool draw_turned(const MothImage *image, uint32_t cell, MothRect box, MothVec2 pivot, double angle) {
  double x = box.x + box.width / 2 - pivot.x, y = box.y + box.height / 2 - pivot.y;
  MothVec2 size = {cell & MOTH_TILE_FLIP_X ? -box.width : box.width,
                   cell & MOTH_TILE_FLIP_Y ? -box.height : box.height};
  bool is_diagonal = cell & MOTH_TILE_FLIP_DIAGONAL;
  if (is_diagonal) size = (MothVec2){size.y, -size.x};
  return moth_draw_placed(image, &(MothPlacement){.x = pivot.x + x * cos(angle) - y * sin(angle),
                                                  .y = pivot.y + x * sin(angle) + y * cos(angle),
                                                  .angle = angle + (is_diagonal ? M_PI_2 : 0),
                                                  .scale_x = size.x / image->width,
                                                  .scale_y = size.y / image->height,
                                                  .origin_x = image->width / 2.0,
                                                  .origin_y = image->height / 2.0});
}

bool moth_tile_painter_draw_object(const MothTilePainter *painter, uint32_t cell, MothRect box, double angle) {
  const Tile *tile = moth_tile_index_find(&painter->tiles, cell & MOTH_TILE_ID);
  if (!tile) return true;
  Pass pass = begin_pass(painter, (MothVec2){box.x, box.y});
  box = place(tile->shown, cell, (MothRect){pass.origin.x, pass.origin.y, box.width, box.height});
  pass.has_failed = angle == 0 ? !moth_draw_tile(tile->shown->image, box, get_flips(cell))
                               : !draw_turned(tile->shown->image, cell, box, pass.origin, angle);
  return end_pass(&pass);
}

/* Moves `*start` to the first copy that can be seen, and returns how many can. */
static double count_copies(double *start, double size, double visible_start, double visible_size) {
  *start += floor((visible_start - 1 - *start) / size) * size;
  return ceil((visible_size + 2) / size) + 1;
}

bool moth_tile_painter_draw_image(const MothTilePainter *painter, const MothImage *image, MothVec2 offset,
                                  bool repeats_x, bool repeats_y) {
  Pass pass = begin_pass(painter, offset);
  MothRect visible = moth_draw_get_visible(), first = {pass.origin.x, pass.origin.y, image->width, image->height};
  double columns = repeats_x ? count_copies(&first.x, first.width, visible.x, visible.width) : 1;
  double rows = repeats_y ? count_copies(&first.y, first.height, visible.y, visible.height) : 1;
  if (!(columns * rows <= REPEAT_LIMIT))
    pass.has_failed = !moth_fail("an image layer repeats more than the limit of %d times in view", REPEAT_LIMIT);
  for (int row = 0; !pass.has_failed && row < rows; row++)
    for (int column = 0; !pass.has_failed && column < columns; column++) {
      MothRect box = {first.x + column * first.width, first.y + row * first.height, first.width, first.height};
      pass.has_failed = !moth_draw_tile(image, box, 0);
    }
  return end_pass(&pass);
}
