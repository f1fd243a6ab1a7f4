/* Notices saves in a folder and everything under it. One folder is watched at a time; paths are the system's. */
#ifndef MOTH_PLATFORM_WATCH_H
#define MOTH_PLATFORM_WATCH_H
#include <stdbool.h>
#include <stdint.h>

bool moth_watch_start(const char *folder);
void moth_watch_stop(void);
/* Whether a file was saved since the last poll. Hidden files and editors' swap files do not count. Never blocks. */
bool moth_watch_poll(void);

/* A number that changes when the file's contents do. False if the file cannot be read. */
bool moth_watch_get_version(const char *path, uint64_t *version);
#endif
