/* Textures, targets and instanced quads: the renderer's view of the GPU. Texels are premultiplied, top row first. */
#ifndef MOTH_GRAPHICS_DEVICE_H
#define MOTH_GRAPHICS_DEVICE_H
#include <stddef.h>

#include "graphics/image.h"

#define MOTH_TEXTURE_MEMORY_LIMIT ((uint64_t)2 << 30)

/* With no name it stands for the window, which can only be drawn into. */
typedef struct MothTexture {
  unsigned name, framebuffer;
  int width, height;
  int layers;       /* 0 for a plain 2D texture, which only a game's shader can read */
  uint64_t version; /* changes whenever it is drawn into */
} MothTexture;

/* One instance: a parallelogram, or the triangle of its first three corners. */
typedef struct {
  float corners[6];   /* top left, top right and bottom left, in the target's pixels */
  uint16_t texels[4]; /* x, y, width, height */
  uint8_t tint[4];    /* premultiplied */
  uint8_t layer, is_linear, is_triangle, is_crowd;
} MothQuad;

/* One instance of a crowd, which takes all but its corners from a single quad. */
typedef struct {
  float left, top, right, bottom;
} MothBox;

typedef enum {
  MOTH_BLEND_ALPHA,
  MOTH_BLEND_ADD,
  MOTH_BLEND_SUBTRACT,
  MOTH_BLEND_MULTIPLY,
  MOTH_BLEND_SCREEN,
  MOTH_BLEND_REPLACE,
} MothBlend;

/* Needs the window's context. What it makes lasts as long as the process. */
bool moth_device_open(void);

/* The texels start undefined. */
bool moth_texture_create(int width, int height, int layers, MothFilter filter, MothTexture *out);
/* One layer, in the window's order of channels, from which a software driver presents with a plain copy. */
bool moth_texture_create_frame(int width, int height, MothTexture *out);
/* Accepts all zeroes, and leaves them. */
void moth_texture_destroy(MothTexture *texture);
/* Premultiplies `rgba` on its way. */
void moth_texture_write(const MothTexture *texture, int layer, MothArea area, const uint8_t *rgba);
/* All of the first layer. */
void moth_texture_read(MothTexture *texture, uint8_t *rgba);
/* Every layer, into the top left of a texture that is at least as large. */
void moth_texture_copy(const MothTexture *from, const MothTexture *to);
uint64_t moth_texture_get_memory(void);

/* Where clearing and drawing go. Any other call here may change it. */
void moth_device_set_target(MothTexture *target, MothArea scissor);
void moth_device_clear(float r, float g, float b, float a);
void moth_device_upload(const MothQuad *quads, size_t count);
/* Draws some of the uploaded quads with the program in use. */
void moth_device_draw(const MothTexture *texture, MothBlend blend, size_t first, size_t count);
/* Draws the uploaded quad `model` once in each box. */
void moth_device_draw_crowd(const MothTexture *texture, MothBlend blend, size_t model, const MothBox *boxes,
                            size_t count);
/* Stretches all of `from` over a box of the window. */
void moth_device_blit(MothTexture *from, MothTexture *window, MothArea box, MothFilter filter);

static inline MothArea moth_texture_get_area(const MothTexture *texture) {
  return (MothArea){0, 0, texture->width, texture->height};
}

/* Shows `texels` over `box`, untinted. */
static inline MothQuad moth_quad_stretch(MothArea texels, MothArea box) {
  return (MothQuad){.corners = {box.x, box.y, (float)box.x + box.width, box.y, box.x, (float)box.y + box.height},
                    .texels = {texels.x, texels.y, texels.width, texels.height},
                    .tint = {255, 255, 255, 255}};
}
#endif
