/* Turns measured frame times into fixed ticks and an interpolation alpha. */
#ifndef MOTH_CLOCK_PACER_H
#define MOTH_CLOCK_PACER_H

enum { MOTH_PACER_WINDOW = 16 };

/* All times are in ticks. Zeroed but for tick_rate, it is ready. */
typedef struct {
  double tick_rate;
  double owed; /* real time that no tick has covered; below 0 after a tick that ran early */
  double lead; /* of measured time over smoothed time */
  double recent[MOTH_PACER_WINDOW];
  int count, next; /* of the recent frames that were all about as long */
} MothPacer;

/* Returns how many ticks to run. `seconds` is finite and not negative. Time past the most is dropped. */
int moth_pacer_advance(MothPacer *pacer, double seconds, double speed, double *alpha);
#endif
