/* Points and boxes, in pixels, with y down. */
#ifndef MOTH_BASE_GEOMETRY_H
#define MOTH_BASE_GEOMETRY_H

typedef struct {
  double x, y;
} MothVec2;

typedef struct {
  double x, y, width, height;
} MothRect;

/* Unlike fmin and fmax these compile to one instruction; they are not meant for NaN. */
static inline double moth_min(double a, double b) {
  return a < b ? a : b;
}

static inline double moth_max(double a, double b) {
  return a > b ? a : b;
}

static inline double moth_clamp(double value, double low, double high) {
  return moth_min(moth_max(value, low), high);
}
#endif
