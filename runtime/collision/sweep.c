#include "collision/sweep.h"

#include <math.h>

double moth_sweep_get_tolerance(const MothBounds *box) {
  double magnitude = moth_max(moth_max(-box->low[0], box->high[0]), moth_max(-box->low[1], box->high[1]));
  double thickness = moth_min(box->high[0] - box->low[0], box->high[1] - box->low[1]);
  return moth_min(0x1p-20 + magnitude * 0x1p-49, thickness / 4);
}

MothSweep moth_sweep_make(const double from[2], const double to[2], const double size[2]) {
  MothSweep sweep = {moth_bounds_at(from, size), moth_bounds_at(to, size), {to[0] - from[0], to[1] - from[1]}, 0};
  sweep.tolerance = moth_sweep_get_tolerance(&sweep.start);
  return sweep;
}

/* Whether the leading edge passes the face of `other` that looks towards it, and when. */
static bool reach_face(const MothSweep *sweep, const MothBounds *other, int axis, double *time) {
  double delta = sweep->delta[axis], gap;
  if (delta > 0 && sweep->end.high[axis] > other->low[axis])
    gap = other->low[axis] - sweep->start.high[axis];
  else if (delta < 0 && sweep->end.low[axis] < other->high[axis])
    gap = sweep->start.low[axis] - other->high[axis];
  else
    return false;
  *time = moth_clamp(gap / fabs(delta), 0, 1);
  return gap >= -sweep->tolerance;
}

static bool hit_face(const MothSweep *sweep, const MothBounds *other, int axis, MothHit *hit) {
  double time, other_time;
  if (!reach_face(sweep, other, axis, &time)) return false;
  int across = !axis;
  double drift = sweep->delta[across] * time;
  double past_low = sweep->start.high[across] + drift - other->low[across];
  double before_high = other->high[across] - (sweep->start.low[across] + drift);
  double depth = moth_min(past_low, before_high);
  if (depth > sweep->tolerance) {
    *hit = (MothHit){.time = time, .axis = axis};
    return true;
  }
  /* Far along a line, rounding can outgrow the tolerance of its start; that must not open a gap at a corner. */
  bool is_near = depth >= -sweep->tolerance - fabs(drift) * 0x1p-49;
  bool is_closing = (past_low < before_high) == (sweep->delta[across] > 0);
  if (!is_near || !is_closing || !reach_face(sweep, other, across, &other_time)) return false;
  *hit = (MothHit){.time = time, .axis = MOTH_Y, .is_corner = true};
  return true;
}

bool moth_sweep_hit(const MothSweep *sweep, const MothBounds *other, MothHit *hit) {
  if (moth_bounds_overlap(&sweep->start, other, sweep->tolerance)) {
    MothExit exit;
    if (!moth_sweep_find_exit(&sweep->start, other, &exit) || sweep->delta[exit.axis] * exit.sign >= 0) return false;
    *hit = (MothHit){.axis = exit.axis, .is_inside = true};
    return true;
  }
  return hit_face(sweep, other, MOTH_Y, hit) || hit_face(sweep, other, MOTH_X, hit);
}

bool moth_sweep_cross(const MothSweep *sweep, const MothBounds *other, double until, double *time) {
  double enter = -INFINITY, leave = INFINITY;
  for (int axis = 0; axis < 2; axis++) {
    double delta = sweep->delta[axis];
    double first = other->low[axis] - sweep->start.high[axis] + sweep->tolerance;
    double last = other->high[axis] - sweep->start.low[axis] - sweep->tolerance;
    if (delta != 0) {
      enter = moth_max(enter, (delta > 0 ? first : last) / delta);
      leave = moth_min(leave, (delta > 0 ? last : first) / delta);
    } else if (first >= 0 || last <= 0) {
      return false;
    }
  }
  *time = moth_max(enter, 0);
  return enter < leave && enter < until && leave > 0;
}

bool moth_sweep_find_exit(const MothBounds *box, const MothBounds *other, MothExit *exit) {
  int axis = moth_bounds_depth(box, other, MOTH_X) < moth_bounds_depth(box, other, MOTH_Y) ? MOTH_X : MOTH_Y;
  double back = box->high[axis] - other->low[axis], forward = other->high[axis] - box->low[axis];
  *exit = (MothExit){axis, back < forward ? -1 : 1};
  bool sticks_out = back < forward ? box->low[axis] < other->low[axis] : box->high[axis] > other->high[axis];
  return sticks_out && back != forward;
}

double moth_sweep_get_flush(const MothBounds *other, int axis, int sign, double size) {
  if (sign > 0) return other->high[axis];
  double position = other->low[axis] - size;
  return position + size > other->low[axis] ? nextafter(position, -INFINITY) : position;
}

bool moth_sweep_ray(const double from[2], const double to[2], const MothBounds *other, MothHit *hit) {
  double enter = -INFINITY, leave = INFINITY;
  int entry_axis = MOTH_X;
  for (int axis = 0; axis < 2; axis++) {
    double delta = to[axis] - from[axis], first = other->low[axis] - from[axis], last = other->high[axis] - from[axis];
    if (delta != 0) {
      double time = (delta > 0 ? first : last) / delta;
      if (time >= enter) {
        enter = time;
        entry_axis = axis;
      }
      leave = moth_min(leave, (delta > 0 ? last : first) / delta);
    } else if (first > 0 || last <= 0) {
      return false;
    }
  }
  *hit = (MothHit){.time = moth_max(enter, 0), .axis = entry_axis, .is_inside = enter < 0};
  return enter < leave && enter < 1 && leave > 0;
}
