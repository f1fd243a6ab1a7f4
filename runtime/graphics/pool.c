#include "graphics/pool.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"

/* Sprites are handled this many at a time, so that a second pass over them finds them in the cache. */
enum { CHUNK = 512 };
/* From this many neighbours with one image, the memory saved is worth a draw call. */
enum { SMALLEST_CROWD = 4096 };

void moth_pool_clear(MothPool *pool) {
  while (pool->length > 0) moth_image_release(pool->images[--pool->length]);
  pool->removed = 0;
}

void moth_pool_destroy(MothPool *pool) {
  moth_pool_clear(pool);
  void *arrays[] = {pool->x.position, pool->x.previous, pool->x.velocity, pool->y.position, pool->y.previous,
                    pool->y.velocity, pool->images,     pool->ids,        pool->looks};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) moth_free(arrays[i]);
}

static void move_sprite(MothPoolAxis *axis, size_t from, size_t to) {
  axis->position[to] = axis->position[from];
  axis->previous[to] = axis->previous[from];
  axis->velocity[to] = axis->velocity[from];
}

/* Keeps the order, so that overlapping sprites never swap places and ids stay sorted. */
static void close_gaps(MothPool *pool) {
  if (pool->removed == 0) return;
  size_t kept = 0;
  while (pool->images[kept]) kept++;
  for (size_t i = kept; i < pool->length; i++) {
    if (!pool->images[i]) continue;
    move_sprite(&pool->x, i, kept);
    move_sprite(&pool->y, i, kept);
    pool->images[kept] = pool->images[i];
    pool->ids[kept] = pool->ids[i];
    if (pool->looks) pool->looks[kept] = pool->looks[i];
    kept++;
  }
  pool->length = kept;
  pool->removed = 0;
}

/* All the arrays double together. One that has grown before another fails is merely larger than it need be. */
#define GROW(array) moth_grow(&pool->array, &(size_t){pool->capacity}, grown, sizeof(__typeof__(*pool->array)))

static bool make_room(MothPool *pool) {
  if (pool->length < pool->capacity) return true;
  if (pool->removed > pool->length / 2 || pool->length == MOTH_POOL_LIMIT) close_gaps(pool);
  if (pool->length < pool->capacity) return true;
  if (pool->length == MOTH_POOL_LIMIT) return moth_fail("a pool is limited to %d sprites", MOTH_POOL_LIMIT);
  size_t grown = pool->capacity ? pool->capacity * 2 : 16;
  if (!GROW(x.position) || !GROW(x.previous) || !GROW(x.velocity) || !GROW(y.position) || !GROW(y.previous) ||
      !GROW(y.velocity) || !GROW(images) || !GROW(ids) || (pool->looks && !GROW(looks)))
    return false;
  pool->capacity = grown;
  return true;
}

static bool add_looks(MothPool *pool) {
  pool->looks = moth_allocate(pool->capacity, sizeof *pool->looks);
  for (size_t i = 0; pool->looks && i < pool->length; i++) pool->looks[i] = MOTH_PLAIN_LOOK;
  return pool->looks != NULL;
}

int64_t moth_pool_add(MothPool *pool, MothImage *image, MothVec2 position, MothVec2 velocity,
                      const MothSpriteLook *look) {
  bool needs_looks = look || pool->options.color_count > 0 || pool->options.scale_count > 0;
  if (!make_room(pool) || (needs_looks && !pool->looks && !add_looks(pool))) return 0;
  size_t i = pool->length++;
  pool->has_mixed_images = i > 0 && (pool->has_mixed_images || image != pool->last_image);
  pool->last_image = image;
  pool->x.position[i] = pool->x.previous[i] = position.x;
  pool->y.position[i] = pool->y.previous[i] = position.y;
  pool->x.velocity[i] = velocity.x;
  pool->y.velocity[i] = velocity.y;
  pool->images[i] = moth_image_retain(image);
  if (pool->looks) pool->looks[i] = look ? *look : MOTH_PLAIN_LOOK;
  return pool->ids[i] = ++pool->last_id;
}

bool moth_pool_find(const MothPool *pool, int64_t id, size_t *index) {
  size_t low = 0, high = pool->length;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (pool->ids[middle] < id)
      low = middle + 1;
    else
      high = middle;
  }
  *index = low;
  return low < pool->length && pool->ids[low] == id && pool->images[low];
}

void moth_pool_remove(MothPool *pool, size_t index) {
  moth_image_release(pool->images[index]);
  pool->images[index] = NULL;
  pool->removed++;
}

static double mix(double from, double to, double part) {
  return from + (to - from) * part;
}

/* Which of `count` stops comes before a moment of a life, and how far the next is reached. */
static int find_stop(int count, const MothSpriteLook *look, double age, double *part) {
  double position = isinf(look->lifetime) ? 0 : moth_clamp(age / look->lifetime, 0, 1) * (count - 1);
  *part = position - (int)position;
  return (int)position;
}

static double find_scale(const MothPoolOptions *options, const MothSpriteLook *look, double age) {
  if (options->scale_count == 0) return look->scale;
  double part;
  const double *stop = &options->scales[find_stop(options->scale_count, look, age, &part)];
  return look->scale * mix(stop[0], stop[part > 0], part);
}

static MothColor multiply(MothColor a, MothColor b) {
  return (MothColor){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

static MothColor find_color(const MothPoolOptions *options, const MothSpriteLook *look, double age) {
  if (options->color_count == 0) return look->color;
  double part;
  const MothColor *from = &options->colors[find_stop(options->color_count, look, age, &part)], *to = from + (part > 0);
  return multiply(look->color, (MothColor){mix(from->r, to->r, part), mix(from->g, to->g, part),
                                           mix(from->b, to->b, part), mix(from->a, to->a, part)});
}

/* The sprite's box, counted from its position. */
static inline MothRect find_extent(const MothPool *pool, size_t i) {
  double scale = pool->looks ? find_scale(&pool->options, &pool->looks[i], pool->looks[i].age) : 1;
  double width = pool->images[i]->width * scale, height = pool->images[i]->height * scale;
  return pool->options.is_centered ? (MothRect){-width / 2, -height / 2, width, height}
                                   : (MothRect){0, 0, width, height};
}

MothRect moth_pool_get_box(const MothPool *pool, size_t index) {
  MothRect box = find_extent(pool, index);
  return (MothRect){box.x + pool->x.position[index], box.y + pool->y.position[index], box.width, box.height};
}

/* One step under gravity and drag, solved exactly, so that a path does not depend on the tick rate. */
typedef struct {
  double decay, travel, fall;
} Step;

static Step solve_step(double drag, double seconds) {
  if (drag * seconds < 1e-6) return (Step){1 - drag * seconds, seconds, seconds * seconds / 2};
  double travel = -expm1(-drag * seconds) / drag;
  return (Step){exp(-drag * seconds), travel, (seconds - travel) / drag};
}

static void advance(const MothPoolAxis *axis, size_t first, size_t end, Step step, double gravity) {
  double *restrict position = axis->position, *restrict previous = axis->previous, *restrict velocity = axis->velocity;
  double fall = gravity == 0 ? 0 : gravity * step.fall, gain = gravity * step.travel;
  for (size_t i = first; i < end; i++) {
    previous[i] = position[i];
    position[i] += velocity[i] * step.travel + fall;
  }
  if (step.decay == 1 && gain == 0) return;
  for (size_t i = first; i < end; i++) velocity[i] = velocity[i] * step.decay + gain;
}

static double wrap(double value, double size) {
  double rest = size > 0 ? fmod(value, size) : 0;
  return rest < 0 ? rest + size : rest;
}

/* `low` and `high` limit the position. A sprite that starts outside may come in. */
static void bounce(MothPoolAxis *axis, size_t i, double low, double high) {
  double position = axis->position[i], velocity = axis->velocity[i], room = moth_max(high - low, 0);
  if (!(position < low && velocity < 0) && !(position > high && velocity > 0)) return;
  double unfolded = wrap(position - low, 2 * room);
  axis->position[i] = low + (unfolded > room ? 2 * room - unfolded : unfolded);
  if (unfolded > room) axis->velocity[i] = -velocity;
}

typedef struct {
  double start, size;
} Span;

/* `extent` counts from the sprite's position. Returns false if the sprite is to be removed. */
static bool meet_edges(MothEdges edges, MothPoolAxis *axis, size_t i, Span bounds, Span extent) {
  double position = axis->position[i], low = bounds.start, high = bounds.start + bounds.size;
  if (edges == MOTH_EDGES_REMOVE)
    return !(position + extent.start + extent.size <= low && axis->velocity[i] <= 0) &&
           !(position + extent.start >= high && axis->velocity[i] >= 0);
  if (edges == MOTH_EDGES_BOUNCE) {
    bounce(axis, i, low - extent.start, high - extent.start - extent.size);
  } else if (position < low || position >= high) {
    axis->position[i] = low + wrap(position - low, bounds.size);
    axis->previous[i] += axis->position[i] - position; /* or it would be drawn streaking across */
  }
  return true;
}

/* Where the sprites that share the image of `first` end. */
static size_t find_end_of_image(const MothPool *pool, size_t first, size_t end) {
  if (!pool->has_mixed_images) return end;
  size_t i = first + 1;
  while (i < end && pool->images[i] == pool->images[first]) i++;
  return i;
}

static void keep_in_bounds(MothPool *pool, size_t first, size_t end) {
  MothRect bounds = pool->options.bounds;
  MothEdges edges = pool->options.edges;
  const double *x = pool->x.position, *y = pool->y.position;
  for (size_t i = first; i < end;) {
    MothRect box = find_extent(pool, i);
    /* Between these, the box is clear of the edges. */
    MothVec2 low = {bounds.x - box.x, bounds.y - box.y};
    MothVec2 high = {low.x + bounds.width - box.width, low.y + bounds.height - box.height};
    for (size_t alike = pool->looks ? i + 1 : find_end_of_image(pool, i, end); i < alike; i++) {
      if (x[i] > low.x && y[i] > low.y && x[i] < high.x && y[i] < high.y) continue;
      if (!meet_edges(edges, &pool->x, i, (Span){bounds.x, bounds.width}, (Span){box.x, box.width}) ||
          !meet_edges(edges, &pool->y, i, (Span){bounds.y, bounds.height}, (Span){box.y, box.height}))
        moth_pool_remove(pool, i);
    }
  }
}

static void age_sprites(MothPool *pool, size_t first, size_t end, double seconds) {
  for (size_t i = first; i < end; i++) {
    MothSpriteLook *look = &pool->looks[i];
    look->age += seconds;
    look->angle += look->spin * seconds;
    /* The margin keeps the rounding in a sum of ticks from granting one more. */
    if (look->age >= look->lifetime - 1e-9 && pool->images[i]) moth_pool_remove(pool, i);
  }
}

void moth_pool_update(MothPool *pool, double seconds) {
  Step step = solve_step(pool->options.drag, seconds);
  close_gaps(pool);
  pool->last_step = seconds;
  for (size_t first = 0; first < pool->length; first += CHUNK) {
    size_t end = first + CHUNK < pool->length ? first + CHUNK : pool->length;
    advance(&pool->x, first, end, step, pool->options.gravity.x);
    advance(&pool->y, first, end, step, pool->options.gravity.y);
    if (pool->options.edges != MOTH_EDGES_NONE) keep_in_bounds(pool, first, end);
    if (pool->looks) age_sprites(pool, first, end, seconds);
  }
}

static double interpolate(const MothPoolAxis *axis, size_t i, double alpha) {
  return alpha == 1 ? axis->position[i] : mix(axis->previous[i], axis->position[i], alpha);
}

static bool is_plain(const MothPool *pool) {
  return !pool->looks && !pool->options.is_centered;
}

static inline bool draw_sprite(const MothPool *pool, size_t i, double alpha, MothColor tint) {
  const MothImage *image = pool->images[i];
  MothVec2 position = {interpolate(&pool->x, i, alpha), interpolate(&pool->y, i, alpha)};
  if (is_plain(pool)) return moth_draw_image(image, position.x, position.y);
  MothPlacement placement = {.x = position.x, .y = position.y, .scale_x = 1, .scale_y = 1};
  if (pool->options.is_centered) {
    placement.origin_x = image->width / 2.0;
    placement.origin_y = image->height / 2.0;
  }
  if (pool->looks) {
    const MothSpriteLook *look = &pool->looks[i];
    double earlier = moth_min(pool->last_step, look->age) * (1 - alpha);
    placement.angle = look->angle - look->spin * earlier;
    placement.scale_x = placement.scale_y = find_scale(&pool->options, look, look->age - earlier);
    moth_draw_set_color(multiply(tint, find_color(&pool->options, look, look->age - earlier)));
  }
  return moth_draw_placed(image, &placement);
}

static bool draw_crowd(const MothPool *pool, size_t first, size_t end, double alpha) {
  MothPositions from = {pool->x.previous + first, pool->y.previous + first};
  MothPositions to = {pool->x.position + first, pool->y.position + first};
  return moth_draw_crowd(pool->images[first], end - first, from, to, alpha);
}

bool moth_pool_draw(MothPool *pool, double alpha) {
  MothColor tint = moth_draw_get_color();
  bool is_drawn = true;
  close_gaps(pool);
  for (size_t i = 0, end; is_drawn && i < pool->length; i = end) {
    end = find_end_of_image(pool, i, pool->length);
    if (is_plain(pool) && end - i >= SMALLEST_CROWD)
      is_drawn = draw_crowd(pool, i, end, alpha);
    else
      for (; is_drawn && i < end; i++) is_drawn = draw_sprite(pool, i, alpha, tint);
  }
  moth_draw_set_color(tint);
  return is_drawn;
}
