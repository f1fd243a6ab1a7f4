/* The runtime's allocations. On failure each sets moth_error() and leaves what it was given as it was. */
#ifndef MOTH_BASE_MEMORY_H
#define MOTH_BASE_MEMORY_H
#include <stdbool.h>
#include <stddef.h>

/* Zeroed, and released with moth_free. A count of zero still gives a pointer. */
void *moth_allocate(size_t count, size_t item_size);
void *moth_reallocate(void *items, size_t count, size_t item_size);
void moth_free(void *items);
char *moth_copy_string(const char *text);

/* Makes room for `needed` items in a growing array: `items` is its pointer and `capacity` a size_t, both variables. */
#define MOTH_RESERVE(items, capacity, needed)                                                                          \
  ((size_t)(needed) <= (capacity) || moth_grow(&(items), &(capacity), (needed), sizeof(__typeof__(*(items)))))
bool moth_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size);

/* For specs: lets `count` allocations succeed and refuses those after; negative for no failures. Returns whether
 * any was refused since the last call. */
bool moth_memory_fail_after(long count);
/* Counts one allocation against moth_memory_fail_after, for allocators that get their memory elsewhere. */
bool moth_memory_is_refused(void);
#endif
