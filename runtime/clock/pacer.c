#include "clock/pacer.h"

#include <math.h>
#include <stdbool.h>

#include "base/geometry.h"

/* Timestamps wander by a few milliseconds around frames that are really evenly spaced. */
static const double JITTER = 0.3, ROUNDING = 1e-6, CORRECTION = 0.1;

static double recent_total(const MothPacer *pacer) {
  double total = 0;
  for (int i = 0; i < pacer->count; i++) total += pacer->recent[i];
  return total;
}

static void remember(MothPacer *pacer, double frame) {
  if (pacer->count > 0 && fabs(frame - recent_total(pacer) / pacer->count) > 2 * JITTER) pacer->count = pacer->next = 0;
  pacer->recent[pacer->next] = frame;
  pacer->next = (pacer->next + 1) % MOTH_PACER_WINDOW;
  if (pacer->count < MOTH_PACER_WINDOW) pacer->count++;
}

/* Alpha follows the mean frame time, so that jitter in the timestamps does not become jitter on the screen. */
static void smooth(MothPacer *pacer, double frame, double mean) {
  double lead = (pacer->lead + frame - mean) * (1 - CORRECTION);
  pacer->lead = pacer->count >= MOTH_PACER_WINDOW / 2 ? moth_clamp(lead, -JITTER, JITTER) : 0;
}

int moth_pacer_advance(MothPacer *pacer, double seconds, double speed, double *alpha) {
  /* A faster game, or a much finer tick, needs more ticks in an ordinary frame. */
  double most_ticks = floor(8 * moth_max(1, speed) * moth_max(1, pacer->tick_rate / 120));
  double frame = moth_min(seconds * speed * pacer->tick_rate, most_ticks + 2);
  remember(pacer, frame);
  double total = recent_total(pacer), mean = total / pacer->count, usual = round(mean);
  smooth(pacer, frame, mean);

  pacer->owed += frame;
  double ticks = moth_max(0, floor(pacer->owed + ROUNDING));
  /* When the display runs at the tick rate, or a whole fraction of it, a tick that is nearly due runs now. Otherwise
   * jitter would give frames of none and of two. */
  bool is_in_step = fabs(total - usual * pacer->count) <= JITTER;
  if (is_in_step && ticks < usual && pacer->owed - usual >= -JITTER) ticks = usual;
  pacer->owed -= ticks;
  if (ticks > most_ticks) {
    ticks = most_ticks;
    pacer->owed = pacer->lead = 0;
  }
  *alpha = moth_clamp(pacer->owed - pacer->lead, 0, 1);
  return (int)ticks;
}
