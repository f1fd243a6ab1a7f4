#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static char message[4096];

bool moth_fail(const char *format, ...) {
  char next[sizeof message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(next, sizeof next, format, arguments);
  va_end(arguments);
  memcpy(message, next, strlen(next) + 1);
  return false;
}

const char *moth_error(void) {
  return message;
}
