#include "platform/path.h"

#include <ctype.h>
#include <string.h>

#include "base/error.h"

/* The length of `path` without its last part. */
static size_t parent_length(const char *path, size_t length) {
  while (length > 0 && path[--length] != '/') continue;
  return length;
}

bool moth_path_resolve(const char *path, const char *beside, char resolved[MOTH_PATH_SIZE]) {
  if (path[0] == '/' || path[0] == '\\' || (isalpha((unsigned char)path[0]) && path[1] == ':'))
    return moth_fail("%s: the path is absolute; give it relative to the game's folder", path);
  size_t length = beside ? parent_length(beside, strlen(beside)) : 0;
  if (length > 0) memcpy(resolved, beside, length);
  for (const char *part = path; *part;) {
    size_t size = strcspn(part, "/\\");
    if (size == 2 && part[0] == '.' && part[1] == '.') {
      if (length == 0) return moth_fail("%s: the path leads outside the game's folder", path);
      length = parent_length(resolved, length);
    } else if (size > 1 || (size == 1 && part[0] != '.')) {
      if (length + size + 2 > MOTH_PATH_SIZE)
        return moth_fail("%.60s...: the path is longer than %d bytes", path, MOTH_PATH_SIZE - 2);
      if (length > 0) resolved[length++] = '/';
      memcpy(resolved + length, part, size);
      length += size;
    }
    part += size + (part[size] != '\0');
  }
  resolved[length] = '\0';
  return true;
}
