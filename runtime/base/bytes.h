/* A run of bytes that its holder owns. */
#ifndef MOTH_BASE_BYTES_H
#define MOTH_BASE_BYTES_H
#include <stddef.h>
#include <stdint.h>

/* `data` is released with moth_free. */
typedef struct {
  uint8_t *data;
  size_t size;
} MothBytes;

#define MOTH_HASH_START UINT64_C(14695981039346656037)

/* FNV-1a. Replays store its results, so it can never change. Start from MOTH_HASH_START or from an earlier result. */
static inline uint64_t moth_hash(uint64_t hash, const void *data, size_t size) {
  for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)data)[i]) * UINT64_C(1099511628211);
  return hash;
}
#endif
