/* A note for each of Lua's objects, found by address. Neighbours in memory are neighbours here, which makes marking
 * a whole heap several times faster than with a hash set. */
#ifndef MOTH_RELOAD_MARKS_H
#define MOTH_RELOAD_MARKS_H
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint32_t kind, serial, pair;
} BindMark;

typedef struct {
  uintptr_t number;
  BindMark *marks;
} BindMarkPage;

/* All zeroes is empty. */
typedef struct {
  BindMarkPage *pages; /* sorted by number */
  size_t count, capacity, recent;
} BindMarks;

/* All zeroes for an object that has not been marked. */
BindMark bind_get_mark(BindMarks *marks, const void *object);
/* The object's mark, to be changed; NULL if memory runs out. */
BindMark *bind_open_mark(BindMarks *marks, const void *object);
/* Takes a BindMarks, and leaves it empty. */
void bind_clear_marks(void *marks);
#endif
