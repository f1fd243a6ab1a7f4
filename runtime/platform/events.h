/* What the keyboard, mouse, pads and window report. */
#ifndef MOTH_PLATFORM_EVENTS_H
#define MOTH_PLATFORM_EVENTS_H
#include <stdbool.h>

typedef struct {
  const char *type; /* as in moth.Event, or "window" when its size or display changed */
  char text[128];   /* a control, typed text or a pad's name */
  int pad;          /* from 1; a pad keeps its number until it is unplugged */
  double x, y;      /* a position in window units, a wheel's turn, or in x an axis from -1 to 1 */
  bool flag;        /* a key repeats; the window has the focus */
} MothEvent;

/* False when none is waiting. */
bool moth_events_poll(MothEvent *event);
/* Starts looking for pads, which takes a moment. Those already plugged in arrive as events. */
void moth_events_watch_pads(void);
/* Writes the name of the control numbered `index`, from 0, or "" for a gap. False past the last one. */
bool moth_events_get_control(int index, char name[64]);

/* For specs: a pad that SDL treats as a real one. Returns its handle, or a negative number. */
int moth_events_attach_virtual_pad(void);
void moth_events_detach_virtual_pad(int handle);
/* `name` is a button or an axis without "pad:"; `value` is from -1 to 1. */
void moth_events_set_virtual_pad(int handle, const char *name, double value);
#endif
