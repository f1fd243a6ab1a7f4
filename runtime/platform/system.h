/* Real time. */
#ifndef MOTH_PLATFORM_SYSTEM_H
#define MOTH_PLATFORM_SYSTEM_H

/* Seconds since the first call, never going back. */
double moth_system_get_time(void);
void moth_system_sleep(double seconds);
#endif
