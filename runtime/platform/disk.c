#include "platform/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"

static bool fail_with_errno(const char *path) {
  return moth_fail("%s: %s", path, strerror(errno));
}

static bool join(char out[PATH_MAX], const char *path, const char *suffix) {
  return snprintf(out, PATH_MAX, "%s%s", path, suffix) < PATH_MAX || moth_fail("%.60s...: the path is too long", path);
}

MothFileKind moth_disk_get_kind(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return MOTH_KIND_MISSING;
  if (S_ISDIR(status.st_mode)) return MOTH_KIND_FOLDER;
  return S_ISREG(status.st_mode) ? MOTH_KIND_FILE : MOTH_KIND_OTHER;
}

bool moth_disk_get_absolute(const char *path, char absolute[PATH_MAX]) {
  return realpath(path, absolute) || fail_with_errno(path);
}

bool moth_disk_make_folder(const char *path) {
  char parts[PATH_MAX];
  if (!join(parts, path, "/")) return false;
  for (char *slash = strchr(parts + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (moth_disk_get_kind(parts) != MOTH_KIND_FOLDER && mkdir(parts, 0777) != 0) return fail_with_errno(parts);
    *slash = '/';
  }
  return true;
}

bool moth_disk_make_scratch_folder(char path[PATH_MAX]) {
  const char *temporary = getenv("TMPDIR");
  return join(path, temporary && *temporary ? temporary : "/tmp", "/moth-XXXXXX") &&
         (mkdtemp(path) || fail_with_errno(path));
}

static bool write_synced(const char *path, const void *data, size_t size) {
  FILE *file = fopen(path, "wb");
  if (!file) return false;
  bool written = fwrite(data, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
  int cause = errno;
  if (fclose(file) != 0) return false;
  errno = cause;
  return written;
}

bool moth_disk_write(const char *path, const void *data, size_t size) {
  char copy[PATH_MAX], draft[PATH_MAX], suffix[32];
  snprintf(suffix, sizeof suffix, ".%ld.tmp", (long)getpid());
  if (!join(copy, path, "") || !join(draft, path, suffix)) return false;
  /* A rename would replace a device or a pipe with a plain file. */
  if (moth_disk_get_kind(path) == MOTH_KIND_OTHER) return moth_fail("%s: not a plain file", path);
  const char *folder = dirname(copy);
  if (!moth_disk_make_folder(folder)) return moth_fail("%s: %s", path, moth_error());
  if (!write_synced(draft, data, size) || rename(draft, path) != 0) {
    fail_with_errno(path);
    unlink(draft);
    return false;
  }
  /* The rename itself outlasts a power cut only once the folder is synced. */
  int descriptor = open(folder, O_RDONLY);
  if (descriptor >= 0) {
    fsync(descriptor);
    close(descriptor);
  }
  return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

bool moth_disk_remove(const char *path) {
  return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT || fail_with_errno(path);
}

static int is_child(const struct dirent *entry) {
  return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

bool moth_disk_list(const char *path, MothBytes *names) {
  struct dirent **entries;
  int count = scandir(path, &entries, is_child, alphasort);
  if (count < 0) return fail_with_errno(path);
  size_t capacity = 0;
  bool ok = true;
  for (int i = 0; i < count; i++) {
    size_t size = strlen(entries[i]->d_name) + 1;
    ok = ok && MOTH_RESERVE(names->data, capacity, names->size + size);
    if (ok) {
      memcpy(names->data + names->size, entries[i]->d_name, size);
      names->size += size;
    }
    free(entries[i]);
  }
  free(entries);
  return ok;
}
