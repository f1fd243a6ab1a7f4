/* Where the game is in its loop, for what moves in ticks and is drawn between them. */
#ifndef MOTH_VIEWPORT_MOMENT_H
#define MOTH_VIEWPORT_MOMENT_H
#include <stdint.h>

typedef enum { MOTH_PHASE_BETWEEN, MOTH_PHASE_TICK, MOTH_PHASE_DRAW } MothPhase;

typedef struct {
  MothPhase phase;
  int64_t tick;       /* begun so far */
  double time, delta; /* at the end of that tick, and its length */
  double alpha;       /* 1 unless drawing */
} MothMoment;
#endif
