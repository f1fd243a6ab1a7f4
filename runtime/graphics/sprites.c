/* Images become quads. Positions stay doubles until they are in the target's pixels, so distance costs no precision.
 * The world and the scroll are rounded apart from each other, which keeps still things still as the view moves. */
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "graphics/pen.h"

static inline bool is_snapped(const MothImage *image) {
  return image->filter == MOTH_FILTER_GLYPH || !moth_image_is_linear(image);
}

static inline bool check_source(const MothImage *image) {
  return image->texture != moth_pen.target || moth_fail("a canvas cannot be drawn into itself");
}

static inline bool cull(void) {
  moth_queue.stats.culled++;
  return true;
}

/* Fills in all but the corners. */
static inline void describe(const MothImage *image, MothQuad *quad) {
  quad->texels[0] = image->texels.x;
  quad->texels[1] = image->texels.y;
  quad->texels[2] = image->texels.width;
  quad->texels[3] = image->texels.height;
  memcpy(quad->tint, moth_pen.tint, sizeof quad->tint);
  quad->layer = image->layer;
  quad->is_linear = moth_image_is_linear(image);
  quad->is_triangle = quad->is_crowd = 0;
}

static inline void set_corners(MothQuad *quad, MothVec2 a, MothVec2 b, MothVec2 c) {
  quad->corners[0] = a.x;
  quad->corners[1] = a.y;
  quad->corners[2] = b.x;
  quad->corners[3] = b.y;
  quad->corners[4] = c.x;
  quad->corners[5] = c.y;
}

/* Takes the image's top left, top right and bottom left. */
static inline bool add_quad(const MothImage *image, MothVec2 a, MothVec2 b, MothVec2 c) {
  if (image->texels.width == 0 || image->texels.height == 0) return true;
  MothQuad *quad = moth_queue_add(image->texture);
  if (!quad) return false;
  set_corners(quad, a, b, c);
  describe(image, quad);
  moth_queue.has_linear |= quad->is_linear;
  moth_queue.stats.sprites++;
  return true;
}

/* Both edges are rounded, not an edge and a size, so that neighbours meet. */
static inline MothVec2 project(double x, double y, bool snaps) {
  x *= moth_pen.zoom;
  y *= moth_pen.zoom;
  if (snaps) return (MothVec2){moth_snap(x) + moth_pen.whole_shift.x, moth_snap(y) + moth_pen.whole_shift.y};
  return (MothVec2){x + moth_pen.shift.x, y + moth_pen.shift.y};
}

/* An x and a y in one register. Upright, unscaled sprites are most of a frame, and this halves their arithmetic. */
typedef double Pair __attribute__((vector_size(16)));
typedef float Edges __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

/* What `project` and culling need for any copy of one image. */
typedef struct {
  Pair margin, size, shift;
  Edges sight;
  double zoom;
  bool snaps;
} Stamp;

static inline Stamp make_stamp(const MothImage *image) {
  bool snaps = is_snapped(image);
  const MothVec2 *shift = snaps ? &moth_pen.whole_shift : &moth_pen.shift;
  Stamp stamp = {{image->left, image->top},
                 {image->texels.width, image->texels.height},
                 {shift->x, shift->y},
                 .zoom = moth_pen.zoom,
                 .snaps = snaps};
  memcpy(&stamp.sight, moth_pen.sight, sizeof stamp.sight);
  return stamp;
}

/* Left, top, right and bottom, in the target's pixels. */
static inline Edges place_stamp(const Stamp *stamp, Pair at) {
  at += stamp->margin;
  Pair from = at * stamp->zoom, to = (at + stamp->size) * stamp->zoom;
  from = (stamp->snaps ? MOTH_SNAP(from) : from) + stamp->shift;
  to = (stamp->snaps ? MOTH_SNAP(to) : to) + stamp->shift;
  return (Edges){from[0], from[1], to[0], to[1]};
}

static inline bool is_in_sight(const Stamp *stamp, Edges edges) {
  Halves inside = (Halves)(edges * (Edges){1, 1, -1, -1} < stamp->sight);
  return (inside[0] & inside[1]) == UINT64_MAX;
}

bool moth_draw_image(const MothImage *image, double x, double y) {
  if (!check_source(image)) return false;
  Stamp stamp = make_stamp(image);
  Edges edges = place_stamp(&stamp, (Pair){x, y});
  if (!is_in_sight(&stamp, edges)) return cull();
  return add_quad(image, (MothVec2){edges[0], edges[1]}, (MothVec2){edges[2], edges[1]},
                  (MothVec2){edges[0], edges[3]});
}

bool moth_draw_crowd(const MothImage *image, size_t count, MothPositions from, MothPositions to, double alpha) {
  if (image->texels.width == 0 || image->texels.height == 0) return true;
  MothBox *boxes = check_source(image) ? moth_queue_reserve_boxes(count) : NULL;
  if (!boxes) return false;
  const Stamp stamp = make_stamp(image);
  size_t seen = 0;
  for (size_t i = 0; i < count; i++) {
    Pair at = {to.x[i], to.y[i]};
    if (alpha != 1) at = (Pair){from.x[i], from.y[i]} + (at - (Pair){from.x[i], from.y[i]}) * alpha;
    Edges edges = place_stamp(&stamp, at);
    memcpy(&boxes[seen], &edges, sizeof edges);
    seen += is_in_sight(&stamp, edges);
  }
  moth_queue.stats.culled += count - seen;
  if (seen == 0) return true;
  MothQuad *model = moth_queue_add_crowd(image->texture, seen);
  if (!model) return false;
  *model = (MothQuad){0};
  describe(image, model);
  model->is_crowd = true;
  moth_queue.has_linear |= model->is_linear;
  moth_queue.stats.sprites += seen;
  return true;
}

/* From the image's top left to its bottom right, either way round. */
static bool add_upright(const MothImage *image, MothVec2 from, MothVec2 to, bool is_diagonal) {
  if (!moth_pen_can_see(moth_min(from.x, to.x), moth_min(from.y, to.y), moth_max(from.x, to.x), moth_max(from.y, to.y)))
    return cull();
  MothVec2 across = {to.x, from.y}, down = {from.x, to.y};
  return is_diagonal ? add_quad(image, from, down, across) : add_quad(image, from, across, down);
}

/* Where an edge `offset` from `position` lands. The offset's fraction is rounded by itself, with halves going the
 * other way, so that a sprite keeps in step with a view that follows its position, whatever its origin. */
static double snap_edge(double position, double offset, double fraction) {
  return moth_snap((position + (offset - fraction)) * moth_pen.zoom) - moth_snap(-fraction * moth_pen.zoom);
}

bool moth_draw_placed(const MothImage *image, const MothPlacement *placement) {
  if (!check_source(image)) return false;
  double x = placement->x, y = placement->y, zoom = moth_pen.zoom;
  double left = (image->left - placement->origin_x) * placement->scale_x;
  double top = (image->top - placement->origin_y) * placement->scale_y;
  double width = image->texels.width * placement->scale_x, height = image->texels.height * placement->scale_y;
  MothVec2 from = project(x + left, y + top, false), to = project(x + left + width, y + top + height, false);
  if (is_snapped(image)) {
    /* With no view there is nothing to keep in step with. */
    MothVec2 fraction = moth_pen.view ? (MothVec2){left - moth_snap(left), top - moth_snap(top)} : (MothVec2){0, 0};
    from.x = snap_edge(x, left, fraction.x) + moth_pen.whole_shift.x;
    from.y = snap_edge(y, top, fraction.y) + moth_pen.whole_shift.y;
    to.x = snap_edge(x, left + width, fraction.x) + moth_pen.whole_shift.x;
    to.y = snap_edge(y, top + height, fraction.y) + moth_pen.whole_shift.y;
  }
  if (placement->angle == 0) return add_upright(image, from, to, false);

  double cosine = cos(placement->angle) * zoom, sine = sin(placement->angle) * zoom;
  MothVec2 a = {from.x + left * (cosine - zoom) - top * sine, from.y + left * sine + top * (cosine - zoom)};
  MothVec2 across = {width * cosine, width * sine}, down = {-height * sine, height * cosine};
  MothVec2 centre = {a.x + (across.x + down.x) / 2, a.y + (across.y + down.y) / 2};
  MothVec2 reach = {(fabs(across.x) + fabs(down.x)) / 2, (fabs(across.y) + fabs(down.y)) / 2};
  if (!moth_pen_can_see(centre.x - reach.x, centre.y - reach.y, centre.x + reach.x, centre.y + reach.y)) return cull();
  return add_quad(image, a, (MothVec2){a.x + across.x, a.y + across.y}, (MothVec2){a.x + down.x, a.y + down.y});
}

/* The part of the image's side that has texels, as fractions of it; they count from the far end when flipped. */
static MothVec2 find_span(int margin, int texels, int size, bool is_flipped) {
  double from = (double)margin / size, to = (double)(margin + texels) / size;
  return is_flipped ? (MothVec2){1 - from, 1 - to} : (MothVec2){from, to};
}

bool moth_draw_tile(const MothImage *image, MothRect box, unsigned flips) {
  if (!check_source(image)) return false;
  bool is_diagonal = flips & MOTH_FLIP_DIAGONAL, snaps = is_snapped(image);
  bool flips_x = flips & MOTH_FLIP_HORIZONTAL, flips_y = flips & MOTH_FLIP_VERTICAL;
  MothVec2 columns = find_span(image->left, image->texels.width, image->width, is_diagonal ? flips_y : flips_x);
  MothVec2 rows = find_span(image->top, image->texels.height, image->height, is_diagonal ? flips_x : flips_y);
  MothVec2 xs = is_diagonal ? rows : columns, ys = is_diagonal ? columns : rows;
  return add_upright(image, project(box.x + box.width * xs.x, box.y + box.height * ys.x, snaps),
                     project(box.x + box.width * xs.y, box.y + box.height * ys.y, snaps), is_diagonal);
}
