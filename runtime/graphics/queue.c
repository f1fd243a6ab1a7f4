#include "graphics/queue.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "graphics/atlas.h"
#include "graphics/sort.h"

enum { USUAL_CAPACITY = 1 << 16 };

typedef struct {
  const MothTexture *texture;
  MothShader *shader;
  MothBlend blend;
  uint32_t first_box, box_count; /* a crowd's; it is one run of one quad */
} Style;

typedef struct {
  uint32_t first, count, style;
} Run;

MothQueue moth_queue;

static Style style;
static uint64_t depth_key;

static Style *styles;
static Run *runs;
static MothSortEntry *order, *spare_order; /* an entry for each run */
static MothQuad *sorted_quads;
static MothBox *boxes;
static size_t style_count, run_count, box_count;
static size_t box_capacity, style_capacity, run_capacity, order_capacity, spare_capacity, sorted_capacity;
static bool is_disordered;

void moth_queue_set_style(double depth, MothBlend blend, MothShader *shader) {
  uint64_t key = moth_sort_key(depth);
  if (key == depth_key && blend == style.blend && shader == style.shader) return;
  depth_key = key;
  style.blend = blend;
  style.shader = shader;
  moth_queue.open_texture = NULL;
}

static bool is_same_style(const Style *a, const Style *b) {
  return a->texture == b->texture && a->shader == b->shader && a->blend == b->blend && a->first_box == b->first_box &&
         a->box_count == b->box_count;
}

static bool fail_as_full(void) {
  return moth_fail("too much is being drawn: the limit is %d sprites and pieces of shapes at once", MOTH_QUEUE_LIMIT);
}

bool moth_queue_open(const MothTexture *texture) {
  if (moth_queue.count == MOTH_QUEUE_LIMIT) return fail_as_full();
  if (!MOTH_RESERVE(moth_queue.quads, moth_queue.capacity, moth_queue.count + 1)) return false;
  if (texture == moth_queue.open_texture) return true;
  if (!MOTH_RESERVE(runs, run_capacity, run_count + 1) || !MOTH_RESERVE(order, order_capacity, run_count + 1) ||
      !MOTH_RESERVE(styles, style_capacity, style_count + 1))
    return false;
  style.texture = texture;
  if (style_count == 0 || !is_same_style(&style, &styles[style_count - 1])) {
    moth_shader_retain(style.shader);
    styles[style_count++] = style;
  }
  if (run_count == 0)
    moth_atlas_set_held(true);
  else
    is_disordered |= depth_key < order[run_count - 1].key;
  runs[run_count] = (Run){.first = moth_queue.count, .style = style_count - 1};
  order[run_count] = (MothSortEntry){depth_key, run_count};
  run_count++;
  moth_queue.open_texture = texture;
  return true;
}

MothBox *moth_queue_reserve_boxes(size_t count) {
  bool has_room =
      (box_count + count <= MOTH_QUEUE_LIMIT || fail_as_full()) && MOTH_RESERVE(boxes, box_capacity, box_count + count);
  return has_room ? boxes + box_count : NULL;
}

MothQuad *moth_queue_add_crowd(const MothTexture *texture, size_t count) {
  style.first_box = box_count;
  style.box_count = count;
  moth_queue.open_texture = NULL;
  MothQuad *model = moth_queue_add(texture);
  moth_queue.open_texture = NULL;
  style.first_box = style.box_count = 0;
  if (model) box_count += count;
  return model;
}

void moth_queue_discard(void) {
  while (style_count > 0) moth_shader_release(styles[--style_count].shader);
  moth_queue.count = run_count = box_count = 0;
  moth_queue.open_texture = NULL;
  moth_queue.has_linear = is_disordered = false;
  moth_atlas_set_held(false);
}

void moth_queue_trim(void) {
  moth_queue_discard();
  if (moth_queue.capacity + box_capacity <= USUAL_CAPACITY) return;
  void *arrays[] = {moth_queue.quads, styles, runs, order, spare_order, sorted_quads, boxes};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) moth_free(arrays[i]);
  moth_queue.quads = sorted_quads = NULL;
  styles = NULL;
  runs = NULL;
  boxes = NULL;
  order = spare_order = NULL;
  moth_queue.capacity = style_capacity = run_capacity = order_capacity = spare_capacity = sorted_capacity = 0;
  box_capacity = 0;
}

static bool sort_quads(void) {
  if (!MOTH_RESERVE(spare_order, spare_capacity, run_count) ||
      !MOTH_RESERVE(sorted_quads, sorted_capacity, moth_queue.count))
    return false;
  moth_sort(order, spare_order, run_count);
  MothQuad *next = sorted_quads;
  for (size_t i = 0; i < run_count; i++) {
    const Run *run = &runs[order[i].index];
    if (run->count == 1)
      *next = moth_queue.quads[run->first];
    else
      memcpy(next, &moth_queue.quads[run->first], run->count * sizeof *next);
    next += run->count;
  }
  return true;
}

static bool draw_batch(const Style *batch, const MothTexture *target, size_t first, size_t count) {
  if (batch->shader) {
    moth_shader_use(batch->shader, target, batch->texture);
  } else {
    const MothProgram *program = moth_program_get(moth_queue.has_linear ? MOTH_PROGRAM_MIXED : MOTH_PROGRAM_NEAREST);
    if (!program) return false;
    moth_program_use(program, target, batch->texture);
  }
  if (batch->box_count > 0)
    moth_device_draw_crowd(batch->texture, batch->blend, first, boxes + batch->first_box, batch->box_count);
  else
    moth_device_draw(batch->texture, batch->blend, first, count);
  moth_queue.stats.draw_calls++;
  return true;
}

static bool draw_runs(MothTexture *target, MothArea scissor) {
  for (size_t i = 0; i < run_count; i++)
    runs[i].count = (i + 1 < run_count ? runs[i + 1].first : moth_queue.count) - runs[i].first;
  for (size_t i = 0; i < style_count; i++)
    if (styles[i].shader && !moth_shader_prepare(styles[i].shader)) return false;
  if (is_disordered && !sort_quads()) return false;
  moth_device_set_target(target, scissor);
  moth_device_upload(is_disordered ? sorted_quads : moth_queue.quads, moth_queue.count);
  if (style_count == 1) return draw_batch(styles, target, 0, moth_queue.count);
  for (size_t i = 0, first = 0; i < run_count;) {
    const Style *batch = &styles[runs[order[i].index].style];
    size_t count = 0;
    for (; i < run_count && is_same_style(batch, &styles[runs[order[i].index].style]); i++)
      count += runs[order[i].index].count;
    if (!draw_batch(batch, target, first, count)) return false;
    first += count;
  }
  return true;
}

bool moth_queue_flush(MothTexture *target, MothArea scissor) {
  bool is_drawn = moth_queue.count == 0 || draw_runs(target, scissor);
  moth_queue_discard();
  return is_drawn;
}
