#include "support/embedded.h"

#include <string.h>

const BindEmbedded *bind_find_embedded(const char *name) {
  for (const BindEmbedded *file = bind_embedded_files; file->name; file++)
    if (strcmp(file->name, name) == 0) return file;
  return NULL;
}
