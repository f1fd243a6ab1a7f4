#include "graphics/shapes.h"

#include <math.h>
#include <stdlib.h>

#include "graphics/atlas.h"
#include "graphics/pen.h"

/* Floats place a corner well only this near to the target. */
#define NEAR 32768.0

static bool add_piece(MothVec2 a, MothVec2 b, MothVec2 c, bool is_triangle) {
  MothQuad *quad = moth_queue_add(&moth_atlas);
  if (!quad) return false;
  *quad = (MothQuad){.corners = {a.x, a.y, b.x, b.y, c.x, c.y},
                     .texels = {0, 0, 1, 1},
                     .tint = {moth_pen.tint[0], moth_pen.tint[1], moth_pen.tint[2], moth_pen.tint[3]},
                     .is_triangle = is_triangle};
  return true;
}

/* In the target's pixels, as is everything below that is not public. */
static bool fill_box(double left, double top, double right, double bottom) {
  if (left >= right || top >= bottom || !moth_pen_can_see(left, top, right, bottom)) return true;
  left = moth_max(left, moth_pen.left - NEAR);
  top = moth_max(top, moth_pen.top - NEAR);
  return add_piece((MothVec2){left, top}, (MothVec2){moth_min(right, NEAR), top},
                   (MothVec2){left, moth_min(bottom, NEAR)}, false);
}

static MothVec2 project(MothVec2 point) {
  return (MothVec2){point.x * moth_pen.zoom + moth_pen.whole_shift.x, point.y * moth_pen.zoom + moth_pen.whole_shift.y};
}

static MothVec2 project_snapped(MothVec2 point) {
  return (MothVec2){moth_snap(point.x * moth_pen.zoom) + moth_pen.whole_shift.x,
                    moth_snap(point.y * moth_pen.zoom) + moth_pen.whole_shift.y};
}

static double get_line_width(void) {
  return moth_max(1, moth_pen.line_width * moth_pen.zoom);
}

bool moth_draw_rectangle(MothRect box, bool is_filled) {
  MothVec2 from = project_snapped((MothVec2){box.x, box.y});
  MothVec2 to = project_snapped((MothVec2){box.x + box.width, box.y + box.height});
  double rim = moth_snap(get_line_width());
  if (is_filled || to.x - from.x <= 2 * rim || to.y - from.y <= 2 * rim) return fill_box(from.x, from.y, to.x, to.y);
  return fill_box(from.x, from.y, to.x, from.y + rim) && fill_box(from.x, to.y - rim, to.x, to.y) &&
         fill_box(from.x, from.y + rim, from.x + rim, to.y - rim) &&
         fill_box(to.x - rim, from.y + rim, to.x, to.y - rim);
}

/* The points within `radius` of a box. A disc's box is its centre. */
typedef struct {
  MothVec2 from, to;
  double radius;
} Rounded;

static Rounded shrink(Rounded shape, double rim) {
  double inset = moth_max(0, rim - shape.radius);
  return (Rounded){{shape.from.x + inset, shape.from.y + inset},
                   {shape.to.x - inset, shape.to.y - inset},
                   moth_max(0, shape.radius - rim)};
}

/* The pixels of a row that the shape covers, from x to y. */
static MothVec2 find_chord(Rounded shape, int row) {
  double rise = moth_max(0, moth_max(shape.from.y - (row + 0.5), row + 0.5 - shape.to.y));
  if (shape.from.x > shape.to.x || (rise > 0 && rise >= shape.radius)) return (MothVec2){0, 0};
  double half = sqrt(shape.radius - rise) * sqrt(shape.radius + rise);
  return (MothVec2){moth_snap(shape.from.x - half), moth_snap(shape.to.x + half)};
}

static bool is_same_point(MothVec2 a, MothVec2 b) {
  return a.x == b.x && a.y == b.y;
}

/* Row by row, which is exact at any radius. Rows that are alike make one box. */
static bool draw_rounded(Rounded shape, bool is_filled) {
  MothVec2 low = {shape.from.x - shape.radius, shape.from.y - shape.radius};
  MothVec2 high = {shape.to.x + shape.radius, shape.to.y + shape.radius};
  if (!moth_pen_can_see(low.x, low.y, high.x, high.y)) return true;
  Rounded inside = is_filled ? (Rounded){0} : shrink(shape, get_line_width());
  int row = (int)moth_max(low.y, moth_pen.top), end = (int)ceil(moth_min(high.y, moth_pen.bottom));
  MothVec2 next = find_chord(shape, row), next_hole = find_chord(inside, row);
  while (row < end) {
    MothVec2 chord = next, hole = next_hole;
    int top = row;
    do {
      next = find_chord(shape, ++row);
      next_hole = find_chord(inside, row);
    } while (row < end && is_same_point(chord, next) && is_same_point(hole, next_hole));
    bool is_drawn = hole.x == hole.y ? fill_box(chord.x, top, chord.y, row)
                                     : fill_box(chord.x, top, hole.x, row) && fill_box(hole.y, top, chord.y, row);
    if (!is_drawn) return false;
  }
  return true;
}

bool moth_draw_circle(MothVec2 centre, double radius, bool is_filled) {
  centre = moth_pen.view ? project_snapped(centre) : centre;
  return draw_rounded((Rounded){centre, centre, radius * moth_pen.zoom}, is_filled);
}

bool moth_draw_rounded_rectangle(MothRect box, double radius, bool is_filled) {
  MothVec2 from = project_snapped((MothVec2){box.x, box.y});
  MothVec2 to = project_snapped((MothVec2){box.x + box.width, box.y + box.height});
  radius = moth_min(radius * moth_pen.zoom, moth_min(to.x - from.x, to.y - from.y) / 2);
  if (!(radius > 0)) return moth_draw_rectangle(box, is_filled);
  return draw_rounded((Rounded){{from.x + radius, from.y + radius}, {to.x - radius, to.y - radius}, radius}, is_filled);
}

typedef struct {
  double x;
  int direction;
} Crossing;

static int compare_crossings(const void *a, const void *b) {
  double left = ((const Crossing *)a)->x, right = ((const Crossing *)b)->x;
  return (left > right) - (left < right);
}

/* Fills where the outline winds around a pixel's centre, which needs no triangulation and suits any outline. */
static bool fill_row(const MothVec2 *points, size_t count, int row) {
  static Crossing crossings[MOTH_SHAPE_POINT_LIMIT];
  size_t found = 0;
  double y = row + 0.5;
  for (size_t i = 0, last = count - 1; i < count; last = i++) {
    bool descends = points[last].y < points[i].y;
    MothVec2 high = points[descends ? last : i], low = points[descends ? i : last];
    if (y < high.y || y >= low.y) continue;
    double x = high.x + (y - high.y) / (low.y - high.y) * (low.x - high.x);
    crossings[found++] = (Crossing){moth_snap(moth_clamp(x, -NEAR, NEAR)), descends ? 1 : -1};
  }
  qsort(crossings, found, sizeof *crossings, compare_crossings);
  int winding = 0;
  for (size_t i = 0, start = 0; i < found; i++) {
    winding += crossings[i].direction;
    if (winding != 0) continue;
    if (!fill_box(crossings[start].x, row, crossings[i].x, row + 1)) return false;
    start = i + 1;
  }
  return true;
}

/* Always turns one way, and only once around. */
static bool is_convex(const MothVec2 *points, size_t count) {
  bool turns_left = false, turns_right = false;
  int reversals = 0;
  double heading = 0;
  for (size_t i = 0; i < count; i++) {
    MothVec2 a = points[i], b = points[(i + 1) % count], c = points[(i + 2) % count];
    double turn = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
    if (turn == 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0) return false;
    turns_left |= turn < 0;
    turns_right |= turn > 0;
    reversals += (b.x - a.x) * heading < 0;
    if (b.x != a.x) heading = b.x - a.x;
  }
  return !(turns_left && turns_right) && reversals <= 2;
}

static bool fill(const MothVec2 *points, size_t count) {
  MothVec2 low = points[0], high = points[0];
  for (size_t i = 1; i < count; i++) {
    low = (MothVec2){moth_min(low.x, points[i].x), moth_min(low.y, points[i].y)};
    high = (MothVec2){moth_max(high.x, points[i].x), moth_max(high.y, points[i].y)};
  }
  if (!moth_pen_can_see(low.x, low.y, high.x, high.y)) return true;
  if (low.x > -NEAR && low.y > -NEAR && high.x < NEAR && high.y < NEAR && is_convex(points, count)) {
    for (size_t i = 2; i < count; i++)
      if (!add_piece(points[0], points[i - 1], points[i], true)) return false;
    return true;
  }
  for (int row = (int)moth_max(low.y, moth_pen.top); row < moth_min(high.y, moth_pen.bottom); row++)
    if (!fill_row(points, count, row)) return false;
  return true;
}

/* Returns how many points are left without repeats. Their range is limited, so that no product overflows. */
static size_t project_all(MothVec2 *points, size_t count, double nudge, bool is_closed) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    MothVec2 point = project(points[i]);
    point = (MothVec2){moth_clamp(point.x + nudge, -1e100, 1e100), moth_clamp(point.y + nudge, -1e100, 1e100)};
    if (kept == 0 || !is_same_point(point, points[kept - 1])) points[kept++] = point;
  }
  return kept - (is_closed && kept > 1 && is_same_point(points[0], points[kept - 1]));
}

bool moth_draw_polygon(MothVec2 *points, size_t count) {
  count = project_all(points, count, 0, true);
  return count < 3 || fill(points, count);
}

static MothVec2 step(MothVec2 from, MothVec2 direction, double distance) {
  return (MothVec2){from.x + direction.x * distance, from.y + direction.y * distance};
}

static MothVec2 find_normal(MothVec2 from, MothVec2 to) {
  double length = hypot(to.x - from.x, to.y - from.y);
  return (MothVec2){(from.y - to.y) / length, (to.x - from.x) / length};
}

/* Finds the offset at which two segments' edges meet. A sharp corner has none, for it would be a long spike. */
static bool find_mitre(MothVec2 normal, MothVec2 other, MothVec2 *out) {
  double spread = 1 + normal.x * other.x + normal.y * other.y;
  if (spread < 0.25) return false;
  *out = (MothVec2){(normal.x + other.x) / spread, (normal.y + other.y) / spread};
  return true;
}

/* Ends that are not mitred are square, and reach half a width past their point. */
static bool fill_segment(MothVec2 from, MothVec2 to, const MothVec2 *before, const MothVec2 *after, double half) {
  MothVec2 normal = find_normal(from, to), ahead = {normal.y, -normal.x}, start = normal, end = normal;
  bool joins_start = before && find_mitre(normal, find_normal(*before, from), &start);
  bool joins_end = after && find_mitre(normal, find_normal(to, *after), &end);
  if (!joins_start) from = step(from, ahead, -half);
  if (!joins_end) to = step(to, ahead, half);
  MothVec2 corners[] = {step(from, start, half), step(to, end, half), step(to, end, -half), step(from, start, -half)};
  return fill(corners, 4);
}

bool moth_draw_line(MothVec2 *points, size_t count, bool is_closed) {
  double half = moth_min(get_line_width(), 1e100) / 2;
  /* A line of odd width runs through the centres of pixels, so that whole coordinates give crisp edges. */
  count = project_all(points, count, fmod(moth_snap(half * 2), 2) / 2, is_closed);
  if (count == 1) return fill_box(points->x - half, points->y - half, points->x + half, points->y + half);
  is_closed = is_closed && count > 2;
  for (size_t i = 0; i + !is_closed < count; i++) {
    const MothVec2 *before = is_closed || i > 0 ? &points[(i + count - 1) % count] : NULL;
    const MothVec2 *after = is_closed || i + 2 < count ? &points[(i + 2) % count] : NULL;
    if (!fill_segment(points[i], points[(i + 1) % count], before, after, half)) return false;
  }
  return true;
}
