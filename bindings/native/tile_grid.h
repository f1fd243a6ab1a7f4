/* What the tile painter's binding needs of the grid's. */
#ifndef MOTH_NATIVE_TILE_GRID_H
#define MOTH_NATIVE_TILE_GRID_H
#include "support/object.h"

/* Its payload is a MothTileGrid. */
extern const BindType bind_tile_grid_type;
#endif
