/* Real time, and the user's data folder. */
#ifndef MOTH_PLATFORM_SYSTEM_H
#define MOTH_PLATFORM_SYSTEM_H
#include <limits.h>
#include <stdbool.h>

/* Seconds since the first call, never going back. */
double moth_system_get_time(void);
void moth_system_sleep(double seconds);
/* Makes the folder if need be. The path has no slash at its end. */
bool moth_system_get_data_folder(const char *identity, char path[PATH_MAX]);
#endif
