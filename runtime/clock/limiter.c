#include "clock/limiter.h"

#include "base/geometry.h"

/* Moves the schedule on by a frame. One that is late by a whole period is not made up for. */
static double schedule(double *due, double now, double period, double slack) {
  *due = moth_clamp(*due + period, now - period, now + period + slack);
  return moth_max(0, *due - slack - now);
}

double moth_limiter_get_wait(MothLimiter *limiter, double now, double max_fps, bool has_vsync, double refresh_rate) {
  double wait = max_fps > 0 ? schedule(&limiter->cap_due, now, 1 / max_fps, 0) : 0;
  if (!has_vsync) return wait;
  /* Systems round the refresh rate, some downwards. A schedule just faster than it, with two frames of slack, is never
   * met while vsync blocks, and takes over when it does not. */
  double period = refresh_rate > 0 ? 1 / (refresh_rate + 1) : 1.0 / 60;
  return moth_max(wait, schedule(&limiter->vsync_due, now, period, refresh_rate > 0 ? 2 * period : 0));
}
