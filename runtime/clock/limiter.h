/* Says how long to sleep after a frame, for a frame cap and for a vsync that does not block. */
#ifndef MOTH_CLOCK_LIMITER_H
#define MOTH_CLOCK_LIMITER_H
#include <stdbool.h>

/* Zeroed, it is ready. */
typedef struct {
  double cap_due, vsync_due;
} MothLimiter;

/* `max_fps` is 0 for no cap, and `refresh_rate` 0 when the display does not tell it. */
double moth_limiter_get_wait(MothLimiter *limiter, double now, double max_fps, bool has_vsync, double refresh_rate);
#endif
