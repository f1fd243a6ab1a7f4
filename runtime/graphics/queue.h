/* Quads on their way to one target. They are written once, in runs that share a depth and a style, and only the runs
 * are sorted. */
#ifndef MOTH_GRAPHICS_QUEUE_H
#define MOTH_GRAPHICS_QUEUE_H
#include "graphics/shader.h"

enum { MOTH_QUEUE_LIMIT = 1 << 22 };

typedef struct {
  size_t draw_calls, sprites, culled;
} MothStats;

typedef struct {
  MothQuad *quads;
  size_t count, capacity;
  const MothTexture *open_texture; /* of the run that can still grow */
  bool has_linear;                 /* set by whoever adds a linear quad */
  MothStats stats;
} MothQueue;

extern MothQueue moth_queue;

/* For the quads that follow. The caller keeps `shader`, which may be NULL, alive until the next call. */
void moth_queue_set_style(double depth, MothBlend blend, MothShader *shader);
/* Makes room for one quad, in a run of this texture. */
bool moth_queue_open(const MothTexture *texture);

/* A quad to fill in, or NULL on failure. */
static inline MothQuad *moth_queue_add(const MothTexture *texture) {
  bool is_ready = texture == moth_queue.open_texture && moth_queue.count < moth_queue.capacity;
  return is_ready || moth_queue_open(texture) ? &moth_queue.quads[moth_queue.count++] : NULL;
}

/* Room for a crowd's boxes, to be filled before it is added; NULL on failure. */
MothBox *moth_queue_reserve_boxes(size_t count);
/* Adds a crowd of the first `count` boxes reserved, as a draw call of its own. Returns its model to fill in, or NULL.
 */
MothQuad *moth_queue_add_crowd(const MothTexture *texture, size_t count);

/* Sorts and draws. The queue is empty afterwards, even on failure. */
bool moth_queue_flush(MothTexture *target, MothArea scissor);
void moth_queue_discard(void);
/* Discards, and gives back what an unusually large frame made it allocate. */
void moth_queue_trim(void);
#endif
