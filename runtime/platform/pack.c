#include "platform/pack.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#include "base/error.h"
#include "platform/disk.h"
#include "platform/libraries.h"

enum { MADE_ON_UNIX = 3 << 8 | 20, HAS_UTF8_NAME = 1 << 11 };

static char target[PATH_MAX], draft[PATH_MAX + 32];
static int descriptor = -1;
static zipFile zip;

bool moth_pack_get_executable(char path[PATH_MAX]) {
  /* Unlike /proc/self/exe, this is there in a bare chroot too. NOLINTNEXTLINE(performance-no-int-to-ptr) */
  return moth_disk_get_absolute((const char *)getauxval(AT_EXECFN), path);
}

bool moth_pack_load_libraries(void) {
  return moth_img_open() && moth_mix_open() && moth_ttf_open();
}

const char *moth_pack_get_library(int index) {
  for (const struct link_map *library = _r_debug.r_map; library; library = library->l_next)
    if (strchr(library->l_name, '/') && index-- == 0) return library->l_name;
  return NULL;
}

static bool fail_with_errno(const char *path) {
  return moth_fail("%s: %s", path, strerror(errno));
}

static void remove_draft_and_die(int number) {
  unlink(draft);
  raise(number);
}

static bool copy_executable(void) {
  char path[PATH_MAX];
  if (!moth_pack_get_executable(path)) return false;
  int source = open(path, O_RDONLY);
  if (source < 0) return fail_with_errno(path);
  ssize_t copied;
  do copied = sendfile(descriptor, source, NULL, 1 << 30);
  while (copied > 0);
  bool ok = copied == 0 || fail_with_errno(target);
  close(source);
  return ok;
}

bool moth_pack_begin(const char *output) {
  moth_pack_abandon();
  if ((size_t)snprintf(target, sizeof target, "%s", output) >= sizeof target)
    return moth_fail("%.60s...: the path is too long", output);
  snprintf(draft, sizeof draft, "%s.%ld.tmp", target, (long)getpid());
  struct sigaction action = {.sa_handler = remove_draft_and_die, .sa_flags = SA_RESETHAND};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL, 0777);
  if (descriptor < 0) return fail_with_errno(target);
  if (!copy_executable()) return false;
  zip = zipOpen64(draft, APPEND_STATUS_CREATEAFTER);
  return zip || fail_with_errno(target);
}

bool moth_pack_add(const char *name, const void *data, size_t size) {
  zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_year = 1980}, .external_fa = (uLong)(S_IFREG | 0644) << 16};
  bool ok =
      zipOpenNewFileInZip4(zip, name, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED, Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS,
                           DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0, MADE_ON_UNIX, HAS_UTF8_NAME) == ZIP_OK &&
      zipWriteInFileInZip(zip, data, (unsigned)size) == ZIP_OK && zipCloseFileInZip(zip) == ZIP_OK;
  return ok || fail_with_errno(target);
}

bool moth_pack_finish(const char *comment) {
  int status = zipClose(zip, comment);
  zip = NULL;
  return (status == ZIP_OK && fsync(descriptor) == 0 && rename(draft, target) == 0) || fail_with_errno(target);
}

void moth_pack_abandon(void) {
  if (zip) zipClose(zip, NULL);
  zip = NULL;
  if (descriptor < 0) return;
  close(descriptor);
  unlink(draft);
  descriptor = -1;
}

bool moth_pack_make_runnable(const char *path) {
  struct stat status;
  return (stat(path, &status) == 0 && chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) == 0) ||
         fail_with_errno(path);
}
