#include "reload/marks.h"

#include <string.h>

#include "base/memory.h"

/* No table, function, variable or coroutine is smaller than a grain, so two never share a mark. */
enum { GRAIN = 32, MARKS_IN_PAGE = 4096 };

static uintptr_t get_page_number(const void *object) {
  return (uintptr_t)object / GRAIN / MARKS_IN_PAGE;
}

/* Leaves `recent` at the page, or where it belongs. */
static BindMark *find(BindMarks *marks, const void *object) {
  uintptr_t number = get_page_number(object);
  if (marks->recent >= marks->count || marks->pages[marks->recent].number != number) {
    size_t low = 0, high = marks->count;
    while (low < high) {
      size_t middle = (low + high) / 2;
      if (marks->pages[middle].number < number)
        low = middle + 1;
      else
        high = middle;
    }
    marks->recent = low;
    if (low == marks->count || marks->pages[low].number != number) return NULL;
  }
  return &marks->pages[marks->recent].marks[(uintptr_t)object / GRAIN % MARKS_IN_PAGE];
}

BindMark bind_get_mark(BindMarks *marks, const void *object) {
  BindMark *mark = find(marks, object);
  return mark ? *mark : (BindMark){0};
}

BindMark *bind_open_mark(BindMarks *marks, const void *object) {
  BindMark *mark = find(marks, object);
  if (mark) return mark;
  if (!MOTH_RESERVE(marks->pages, marks->capacity, marks->count + 1)) return NULL;
  BindMark *blank = moth_allocate(MARKS_IN_PAGE, sizeof *blank);
  if (!blank) return NULL;
  BindMarkPage *page = &marks->pages[marks->recent];
  memmove(page + 1, page, (marks->count++ - marks->recent) * sizeof *page);
  *page = (BindMarkPage){get_page_number(object), blank};
  return find(marks, object);
}

void bind_clear_marks(void *marks) {
  BindMarks *all = marks;
  for (size_t i = 0; i < all->count; i++) moth_free(all->pages[i].marks);
  moth_free(all->pages);
  *all = (BindMarks){0};
}
