#include "platform/watch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/error.h"
#include "base/memory.h"

enum { DEEPEST_FOLDER = 32, LARGEST_HASHED = 1 << 20 };

typedef struct {
  int id;
  char *path;
} Folder;

static int queue = -1;
static Folder *folders;
static size_t folder_count, folder_capacity;

/* "4913" is the file with which Vim tests a folder. */
static bool is_ignored(const char *name) {
  static const char *const patterns[] = {".*",    "*~",    "#*#",  "*.sw[a-px]", "*.kate-swp",
                                         "*.tmp", "*.bak", "4913", "*___jb_*___"};
  for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
    if (fnmatch(patterns[i], name, 0) == 0) return true;
  return false;
}

static Folder *find_folder(int id) {
  for (size_t i = 0; i < folder_count; i++)
    if (folders[i].id == id) return &folders[i];
  return NULL;
}

static void forget_folder(Folder *folder) {
  moth_free(folder->path);
  *folder = folders[--folder_count];
}

static bool is_same_file(const char *path, const char *other_path) {
  struct stat a, b;
  return stat(path, &a) == 0 && stat(other_path, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool add_tree(const char *path, int depth) {
  /* Closing, not writing, marks a save: a file that is still being written is not worth reading. */
  int id = inotify_add_watch(queue, path, IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_ONLYDIR);
  if (id < 0 && errno == ENOSPC)
    return moth_fail("%s: cannot watch for edits: too many folders (raise fs.inotify.max_user_watches)", path);
  if (id < 0) return depth > 0 || moth_fail("%s: cannot watch for edits: %s", path, strerror(errno));
  Folder *known = find_folder(id);
  if (known && is_same_file(known->path, path)) return true; /* reached again through a link */
  if (known) forget_folder(known);                           /* renamed */
  char *copy = MOTH_RESERVE(folders, folder_capacity, folder_count + 1) ? moth_copy_string(path) : NULL;
  if (!copy) return false;
  folders[folder_count++] = (Folder){id, copy};

  DIR *listing = depth < DEEPEST_FOLDER ? opendir(path) : NULL;
  if (!listing) return true;
  bool ok = true;
  for (struct dirent *entry; ok && (entry = readdir(listing));) {
    char child[PATH_MAX];
    if (entry->d_type == DT_REG || is_ignored(entry->d_name)) continue;
    if (snprintf(child, sizeof child, "%s/%s", path, entry->d_name) < PATH_MAX) ok = add_tree(child, depth + 1);
  }
  closedir(listing);
  return ok;
}

bool moth_watch_start(const char *folder) {
  moth_watch_stop();
  queue = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  if (queue < 0) return moth_fail("%s: cannot watch for edits: %s", folder, strerror(errno));
  if (add_tree(folder, 0)) return true;
  moth_watch_stop();
  return false;
}

void moth_watch_stop(void) {
  if (queue >= 0) close(queue);
  queue = -1;
  while (folder_count > 0) forget_folder(folders);
  moth_free(folders);
  folders = NULL;
  folder_capacity = 0;
}

/* Returns whether the event is a save. */
static bool handle(const struct inotify_event *event) {
  if (event->mask & IN_Q_OVERFLOW) return true;
  Folder *folder = find_folder(event->wd);
  if (folder && (event->mask & IN_IGNORED)) forget_folder(folder);
  if (!folder || event->len == 0 || is_ignored(event->name)) return false;
  if (!(event->mask & IN_ISDIR)) return !(event->mask & IN_CREATE);
  char path[PATH_MAX];
  if (snprintf(path, sizeof path, "%s/%s", folder->path, event->name) < PATH_MAX) add_tree(path, 1);
  return true; /* files may have arrived before the folder was watched */
}

bool moth_watch_poll(void) {
  alignas(struct inotify_event) char events[4096];
  bool was_saved = false;
  for (ssize_t size; queue >= 0 && (size = read(queue, events, sizeof events)) > 0;) {
    for (char *next = events; next < events + size;) {
      const struct inotify_event *event = (const struct inotify_event *)next;
      was_saved |= handle(event);
      next += sizeof *event + event->len;
    }
  }
  return was_saved;
}

/* Times are too coarse to tell two quick saves apart, so small files are read. Large ones take longer to write. */
bool moth_watch_get_version(const char *path, uint64_t *version) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;
  if (status.st_size > LARGEST_HASHED) {
    uint64_t nanoseconds = (uint64_t)status.st_ctim.tv_sec * 1000000000 + (uint64_t)status.st_ctim.tv_nsec;
    *version = nanoseconds ^ (uint64_t)status.st_size << 32;
    return true;
  }
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  unsigned char block[16384];
  uLong checksum = 0;
  ssize_t size;
  while ((size = read(file, block, sizeof block)) > 0) checksum = crc32(checksum, block, (uInt)size);
  close(file);
  *version = (uint64_t)status.st_size << 32 | checksum;
  return size == 0;
}
