/* Files outside the game, by the system's own paths. Every failure's message begins with the path. */
#ifndef MOTH_PLATFORM_DISK_H
#define MOTH_PLATFORM_DISK_H
#include <limits.h>
#include <stdbool.h>

#include "base/bytes.h"

typedef enum { MOTH_KIND_MISSING, MOTH_KIND_FILE, MOTH_KIND_FOLDER, MOTH_KIND_OTHER } MothFileKind;

/* Follows links. */
MothFileKind moth_disk_get_kind(const char *path);
bool moth_disk_get_absolute(const char *path, char absolute[PATH_MAX]);
/* Makes the missing parents too. */
bool moth_disk_make_folder(const char *path);
/* Makes an empty folder, with a name of its own, among the temporary files. */
bool moth_disk_make_scratch_folder(char path[PATH_MAX]);
/* Writes beside the file, syncs and renames, so a kill or a full disk leaves the old contents or the new. Makes the
 * missing folders. */
bool moth_disk_write(const char *path, const void *data, size_t size);
/* Removes a file, or a folder with all that it holds, without following links. Succeeds if nothing is there. */
bool moth_disk_remove(const char *path);
/* Fills the empty `names` with a folder's names, sorted, each ending in a zero byte. Free them after a failure too. */
bool moth_disk_list(const char *path, MothBytes *names);
#endif
