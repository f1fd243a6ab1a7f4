#include "platform/files.h"

#include <limits.h>
#include <physfs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/spelling.h"

static char write_folder[PATH_MAX];
static char top_folder[MOTH_PATH_SIZE]; /* within a zip, or "" */
static bool is_archive;
static unsigned read_count;

static const char *last_problem(void) {
  return PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode());
}

/* The name by which PhysicsFS knows a path; it lasts until the next call. */
static const char *mounted(const char *path) {
  static char name[2 * MOTH_PATH_SIZE + 1];
  snprintf(name, sizeof name, "%s/%s", top_folder, path);
  return name;
}

static void enter_top_folder(void) {
  char **names = moth_files_list(""), *top = NULL;
  int games = 0;
  for (char **name = names; name && *name; name++) {
    char main_script[MOTH_PATH_SIZE];
    snprintf(main_script, sizeof main_script, "%s/main.lua", *name);
    if (!PHYSFS_exists(main_script)) continue;
    top = *name;
    games++;
  }
  if (games == 1) snprintf(top_folder, sizeof top_folder, "%s", top);
  moth_files_free_list(names);
}

bool moth_files_mount(const char *source) {
  moth_files_unmount();
  char absolute[PATH_MAX];
  if (!moth_disk_get_absolute(source, absolute)) return false;
  /* PhysicsFS insists on a base folder, which moth does not use; without /proc it takes one from this path. */
  if (!PHYSFS_init(absolute)) return moth_fail("%s: %s", source, last_problem());
  PHYSFS_permitSymbolicLinks(1);
  is_archive = moth_disk_get_kind(absolute) != MOTH_KIND_FOLDER;
  if (!PHYSFS_mount(absolute, NULL, 1))
    return moth_fail("%s: not a folder or a readable zip (%s)", source, last_problem());
  if (!is_archive) snprintf(write_folder, sizeof write_folder, "%s", absolute);
  if (is_archive && !PHYSFS_exists("main.lua")) enter_top_folder();
  return true;
}

void moth_files_set_spare_folder(const char *folder) {
  if (!is_archive) return;
  snprintf(write_folder, sizeof write_folder, "%s", folder);
  PHYSFS_mount(write_folder, top_folder, 1); /* fails until the first write makes the folder */
}

void moth_files_unmount(void) {
  if (PHYSFS_isInit()) PHYSFS_deinit();
  write_folder[0] = top_folder[0] = '\0';
  is_archive = false;
}

/* The system's name for a path in the folder that is written to; it lasts until the next call. */
static const char *on_disk(const char *path) {
  static char name[PATH_MAX + MOTH_PATH_SIZE];
  snprintf(name, sizeof name, "%s/%s", write_folder, path);
  return name;
}

MothFileKind moth_files_get_kind(const char *path) {
  PHYSFS_Stat status;
  if (!PHYSFS_isInit() || !PHYSFS_stat(mounted(path), &status)) return MOTH_KIND_MISSING;
  if (status.filetype == PHYSFS_FILETYPE_SYMLINK)
    return is_archive ? MOTH_KIND_FILE : moth_disk_get_kind(on_disk(path));
  if (status.filetype == PHYSFS_FILETYPE_DIRECTORY) return MOTH_KIND_FOLDER;
  return status.filetype == PHYSFS_FILETYPE_REGULAR ? MOTH_KIND_FILE : MOTH_KIND_OTHER;
}

static bool has_stem(const char *name, const char *typed) {
  size_t stem = strcspn(typed, ".");
  return stem > 0 && strncmp(name, typed, stem) == 0 && name[stem] == '.';
}

/* Extends `match`, an existing folder, with its entry that is nearest to `part`. */
static bool append_nearest(char match[MOTH_PATH_SIZE], const char *part) {
  char **names = moth_files_list(match);
  if (!names) return false;
  const char *nearest = moth_spelling_nearest(part, (const char *const *)names);
  for (char **name = names; *name; name++)
    if (strcmp(*name, part) == 0 || (!nearest && has_stem(*name, part))) nearest = *name;
  size_t length = strlen(match), room = MOTH_PATH_SIZE - length;
  bool found = nearest && (size_t)snprintf(match + length, room, "%s%s", length ? "/" : "", nearest) < room;
  moth_files_free_list(names);
  return found;
}

static bool fail_missing(const char *path) {
  char parts[MOTH_PATH_SIZE], match[MOTH_PATH_SIZE] = "", *rest = NULL;
  snprintf(parts, sizeof parts, "%s", path);
  for (char *part = strtok_r(parts, "/", &rest); part; part = strtok_r(NULL, "/", &rest))
    if (!append_nearest(match, part)) return moth_fail("%s: no such file in the game", path);
  if (strcmp(match, path) == 0) return moth_fail("%s: a broken link, or a name that is not portable", path);
  return moth_fail("%s: no such file in the game; did you mean '%s'?%s", path, match,
                   moth_spelling_distance(path, match) == 0 ? " (names are case-sensitive)" : "");
}

static bool read_all(PHYSFS_File *file, MothBytes *out) {
  PHYSFS_sint64 size = PHYSFS_fileLength(file);
  if (size < 0) return moth_fail("%s", last_problem());
  if (size > MOTH_FILE_SIZE_LIMIT) return moth_fail("larger than the limit of %d MiB", MOTH_FILE_SIZE_LIMIT >> 20);
  uint8_t *data = moth_allocate((size_t)size + 1, 1);
  if (!data) return false;
  if (PHYSFS_readBytes(file, data, (PHYSFS_uint64)size) != size) {
    moth_free(data);
    return moth_fail("could not be read to its end");
  }
  *out = (MothBytes){data, (size_t)size};
  return true;
}

bool moth_files_read(const char *path, MothBytes *out) {
  MothFileKind kind = moth_files_get_kind(path);
  if (kind == MOTH_KIND_MISSING) return fail_missing(path);
  if (kind != MOTH_KIND_FILE)
    return moth_fail("%s: %snot a file", *path ? path : ".", kind == MOTH_KIND_FOLDER ? "a folder, " : "");
  PHYSFS_File *file = PHYSFS_openRead(mounted(path));
  if (!file) return moth_fail("%s: %s", path, last_problem());
  read_count++;
  bool ok = read_all(file, out);
  PHYSFS_close(file);
  return ok || moth_fail("%s: %s", path, moth_error());
}

bool moth_files_write(const char *path, const void *data, size_t size) {
  if (!write_folder[0]) return moth_fail("%s: no game is running", path);
  if (moth_files_get_kind(path) == MOTH_KIND_FOLDER) return moth_fail("%s: a folder, not a file", *path ? path : ".");
  if (!moth_disk_write(on_disk(path), data, size)) return moth_fail("%s: cannot write %s", path, moth_error());
  if (is_archive) PHYSFS_mount(write_folder, top_folder, 1);
  return true;
}

char **moth_files_list(const char *path) {
  if (moth_files_get_kind(path) != MOTH_KIND_FOLDER) {
    moth_fail("%s: no such folder in the game", path);
    return NULL;
  }
  /* PhysicsFS reads through a link to a folder, but lists it only while it is mounted itself. */
  PHYSFS_Stat status;
  bool is_link = PHYSFS_stat(mounted(path), &status) && status.filetype == PHYSFS_FILETYPE_SYMLINK;
  if (is_link) PHYSFS_mount(on_disk(path), mounted(path), 1);
  char **names = PHYSFS_enumerateFiles(mounted(path));
  if (is_link) PHYSFS_unmount(on_disk(path));
  if (!names) moth_fail("%s: %s", path, last_problem());
  return names;
}

void moth_files_free_list(char **names) {
  if (names) PHYSFS_freeList(names);
}

unsigned moth_files_get_read_count(void) {
  return read_count;
}
