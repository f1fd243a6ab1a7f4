/* Lua says how large a block was when it frees it, so small blocks need no header: each size has a free list, and
 * new blocks are cut from slabs in order, which keeps a table next to its fields. Slabs are never given back. */
#include "host/allocator.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"

#ifdef MOTH_SANITIZE
#define LARGEST_SMALL 0 /* so that the sanitizer sees every block */
#else
#define LARGEST_SMALL 512
#endif
enum { GRAIN = 16, SLAB_SIZE = 256 << 10 };
/* A script that allocates without end gets an error before the system kills the process. */
#define HEAP_LIMIT ((size_t)2 << 30)

typedef struct Link {
  struct Link *next;
} Link;

static Link *free_lists[LARGEST_SMALL / GRAIN + 1], *slabs;
static char *slab_next;
static size_t slab_room, heap_size;

static size_t size_class(size_t size) {
  return (size + GRAIN - 1) / GRAIN;
}

static void *take(size_t size) {
  if (size > LARGEST_SMALL) return malloc(size);
  Link **list = &free_lists[size_class(size)], *block = *list;
  if (block) {
    *list = block->next;
    return block;
  }
  size = size_class(size) * GRAIN;
  if (slab_room < size) {
    Link *slab = malloc(SLAB_SIZE);
    if (!slab) return NULL;
    slab->next = slabs;
    slabs = slab;
    slab_next = (char *)slab + GRAIN;
    slab_room = SLAB_SIZE - GRAIN;
  }
  slab_room -= size;
  slab_next += size;
  return slab_next - size;
}

static void give_back(void *block, size_t size) {
  if (size > LARGEST_SMALL || !block) {
    free(block);
    return;
  }
  Link **list = &free_lists[size_class(size)];
  ((Link *)block)->next = *list;
  *list = block;
}

static void *resize(void *block, size_t old_size, size_t size) {
  if (!block) return take(size);
  if (old_size > LARGEST_SMALL && size > LARGEST_SMALL) return realloc(block, size);
  if (size_class(old_size) == size_class(size)) return block;
  void *moved = take(size);
  if (!moved) return NULL;
  memcpy(moved, block, old_size < size ? old_size : size);
  give_back(block, old_size);
  return moved;
}

static void *allocate(void *unused, void *block, size_t old_size, size_t size) {
  (void)unused;
  if (!block) old_size = 0; /* Lua passes the object's type here instead */
  if (size == 0) {
    give_back(block, old_size);
    heap_size -= old_size;
    return NULL;
  }
  if (size > old_size && (size - old_size > HEAP_LIMIT - heap_size || moth_memory_is_refused())) return NULL;
  block = resize(block, old_size, size);
  if (block) heap_size += size - old_size;
  return block;
}

/* By default glibc hands large blocks back at once, so a driver's buffers are faulted in again, page by page, in every
 * frame. This keeps them, and asks for huge pages for the heap's first part, which start-up fills. */
static void keep_heap_mapped(void) {
#if defined __GLIBC__ && !defined MOTH_SANITIZE
  enum { HEADROOM = 32 << 20 };
  mallopt(M_TOP_PAD, HEADROOM);
  mallopt(M_TRIM_THRESHOLD, 2 * HEADROOM);
  mallopt(M_MMAP_THRESHOLD, HEADROOM / 4);
  char *start = sbrk(0);
  void *volatile growth = malloc(1 << 20);
  madvise(start, (char *)sbrk(0) - start, MADV_HUGEPAGE);
  free(growth);
#endif
}

lua_State *bind_new_state(void) {
  keep_heap_mapped();
  return lua_newstate(allocate, NULL);
}
