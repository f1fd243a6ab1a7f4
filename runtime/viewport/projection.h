/* How a viewport puts the world on the screen at one moment. */
#ifndef MOTH_VIEWPORT_PROJECTION_H
#define MOTH_VIEWPORT_PROJECTION_H
#include <stdbool.h>

#include "base/geometry.h"

/* screen = world * zoom - scroll + the top left of `screen`. */
typedef struct {
  MothRect screen;
  bool has_screen; /* whether drawing is clipped to it */
  double zoom;
  MothVec2 scroll;
  MothVec2 whole_scroll; /* in whole pixels, for what is drawn on whole pixels */
} MothProjection;

/* The nearest whole number. Halves go down, as in the rasteriser, and the bias keeps rounding errors in a position
 * from tipping them. Adding and taking away 1.5 * 2^52 rounds without a call to libm. */
#define MOTH_SNAP(value) (((value)-0x1p-12 + 0x1.8p52) - 0x1.8p52) /* also for vectors */

static inline double moth_snap(double value) {
  return MOTH_SNAP(value);
}
#endif
