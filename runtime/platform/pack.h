/* A copy of this executable with a zip appended. It is written under a draft name, which a failure, Ctrl-C or SIGTERM
 * removes. One at a time. Every failure's message begins with the output's path. */
#ifndef MOTH_PLATFORM_PACK_H
#define MOTH_PLATFORM_PACK_H
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

bool moth_pack_get_executable(char path[PATH_MAX]);
/* Loads the libraries that are otherwise opened only when a game needs them. */
bool moth_pack_load_libraries(void);
/* The path of a shared library that this process has loaded, counting from 0; NULL past the last. */
const char *moth_pack_get_library(int index);

bool moth_pack_begin(const char *output);
/* `name` is UTF-8. Entries carry no date, so the same game always gives the same bytes. */
bool moth_pack_add(const char *name, const void *data, size_t size);
/* Ends the zip with `comment`, and gives the file its name. */
bool moth_pack_finish(const char *comment);
/* Removes the draft, if there is one. */
void moth_pack_abandon(void);

/* Lets whoever may read the file run it. */
bool moth_pack_make_runnable(const char *path);
#endif
