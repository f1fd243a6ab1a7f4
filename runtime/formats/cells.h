/* The text forms of a Tiled layer's cells. */
#ifndef MOTH_FORMATS_CELLS_H
#define MOTH_FORMATS_CELLS_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All but the first are written in Base64. */
typedef enum { MOTH_CELLS_CSV, MOTH_CELLS_PLAIN, MOTH_CELLS_ZLIB, MOTH_CELLS_GZIP, MOTH_CELLS_ZSTD } MothCellEncoding;

/* Fails unless the text holds exactly `count` cells. Nothing is decompressed beyond them. */
bool moth_cells_decode(const char *text, size_t size, MothCellEncoding encoding, uint32_t *cells, size_t count);
#endif
