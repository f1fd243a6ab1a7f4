/* Images become quads. Positions stay doubles until they are in the target's pixels, so distance costs no precision.
 * The world and the scroll are rounded apart from each other, which keeps still things still as the view moves. */
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "graphics/pen.h"

enum { MOST_COPIES = 256 };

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
  quad->is_triangle = quad->unused = 0;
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

__attribute__((always_inline)) static inline bool add_plain(const MothImage *image, double x, double y) {
  if (!check_source(image)) return false;
  bool snaps = is_snapped(image);
  x += image->left;
  y += image->top;
  MothVec2 from = project(x, y, snaps), to = project(x + image->texels.width, y + image->texels.height, snaps);
  if (!moth_pen_can_see(from.x, from.y, to.x, to.y)) return cull();
  return add_quad(image, from, (MothVec2){to.x, from.y}, (MothVec2){from.x, to.y});
}

bool moth_draw_image(const MothImage *image, double x, double y) {
  return add_plain(image, x, y);
}

/* What `project` does to both edges of many sprites along one axis, in a loop that the compiler vectorises. */
static void project_edges(const double *positions, size_t count, double margin, double size, bool snaps, bool is_y,
                          float *restrict from, float *restrict to) {
  MothVec2 shifts = snaps ? moth_pen.whole_shift : moth_pen.shift;
  double zoom = moth_pen.zoom, shift = is_y ? shifts.y : shifts.x;
  for (size_t i = 0; i < count; i++) {
    double start = (positions[i] + margin) * zoom, end = (positions[i] + margin + size) * zoom;
    from[i] = (float)((snaps ? moth_snap(start) : start) + shift);
    to[i] = (float)((snaps ? moth_snap(end) : end) + shift);
  }
}

/* Copies of one image, into a run that is open and has room for them all. */
static void add_copies(const MothImage *image, size_t count, const double *x, const double *y) {
  float left[MOST_COPIES], right[MOST_COPIES], top[MOST_COPIES], bottom[MOST_COPIES];
  project_edges(x, count, image->left, image->texels.width, is_snapped(image), false, left, right);
  project_edges(y, count, image->top, image->texels.height, is_snapped(image), true, top, bottom);
  const float sight[] = {moth_pen.left, moth_pen.top, moth_pen.right, moth_pen.bottom};
  MothQuad model = {0};
  describe(image, &model);
  MothQuad *first = moth_queue.quads + moth_queue.count, *quad = first;
  for (size_t i = 0; i < count; i++) {
    if (!(left[i] < sight[2] && right[i] > sight[0] && top[i] < sight[3] && bottom[i] > sight[1])) continue;
    /* Field by field: copying the struct stalls on its narrow stores, and doubles the time. */
    memcpy(quad->texels, model.texels, sizeof quad->texels);
    memcpy(quad->tint, model.tint, sizeof quad->tint);
    quad->layer = model.layer;
    quad->is_linear = model.is_linear;
    quad->is_triangle = quad->unused = 0;
    set_corners(quad, (MothVec2){left[i], top[i]}, (MothVec2){right[i], top[i]}, (MothVec2){left[i], bottom[i]});
    quad++;
  }
  size_t added = quad - first;
  moth_queue.has_linear |= model.is_linear;
  moth_queue.count += added;
  moth_queue.stats.sprites += added;
  moth_queue.stats.culled += count - added;
}

bool moth_draw_images(size_t count, MothImage *const *images, const double *x, const double *y) {
  for (size_t i = 0, copies; i < count; i += copies) {
    const MothImage *image = images[i];
    size_t room = image->texture == moth_queue.open_texture ? moth_queue.capacity - moth_queue.count : 0;
    size_t most = (size_t)moth_min(moth_min(room, count - i), MOST_COPIES);
    for (copies = 1; copies < most && images[i + copies] == image;) copies++;
    if (copies > 1 && image->texels.width > 0 && image->texels.height > 0) {
      add_copies(image, copies, x + i, y + i);
    } else if (!add_plain(image, x[i], y[i])) {
      return false;
    }
  }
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
