/* The reason for the last failure. Runtime functions return false or NULL and leave it here; only bindings raise. */
#ifndef MOTH_BASE_ERROR_H
#define MOTH_BASE_ERROR_H
#include <stdbool.h>

/* Sets the message and returns false. moth_error() may be one of the arguments, to put context around it. */
bool moth_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *moth_error(void);
#endif
