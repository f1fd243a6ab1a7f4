/* Paths inside a game: relative to its folder, with / between parts. */
#ifndef MOTH_PLATFORM_PATH_H
#define MOTH_PLATFORM_PATH_H
#include <stdbool.h>

enum { MOTH_PATH_SIZE = 1024 };

/* Resolves ., .. and backslashes. `beside` is the resolved file that names `path`, or NULL for the game's folder,
 * which itself resolves to "". Fails for a path that is absolute, too long or leaves the game. */
bool moth_path_resolve(const char *path, const char *beside, char resolved[MOTH_PATH_SIZE]);
#endif
