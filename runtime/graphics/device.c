#include "graphics/device.h"

#include <SDL.h>

#include "base/error.h"
#include "graphics/gl.h"

enum { ATTRIBUTE_COUNT = 5, STRIP_BYTES = MOTH_IMAGE_SIZE_LIMIT * 4 * 4 };

MothGl moth_gl;

static bool is_open;
static GLuint copy_framebuffer, quad_buffer, box_buffer;
static GLint largest_side;
static uint64_t memory, last_version;

static bool load_function(void *slot, const char *name) {
  void *address = SDL_GL_GetProcAddress(name);
  SDL_memcpy(slot, &address, sizeof address);
  return address || moth_fail("cannot start OpenGL 3.3: the driver has no %s", name);
}

bool moth_device_open(void) {
  if (is_open) return true;
#define LOAD(name) &&load_function(&moth_gl.name, "gl" #name)
  if (!(true MOTH_GL_FUNCTIONS(LOAD))) return false;
  GLuint layout;
  moth_gl.GenVertexArrays(1, &layout);
  moth_gl.BindVertexArray(layout);
  moth_gl.GenBuffers(1, &box_buffer);
  moth_gl.GenBuffers(1, &quad_buffer);
  moth_gl.BindBuffer(GL_ARRAY_BUFFER, quad_buffer);
  for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
    moth_gl.EnableVertexAttribArray(i);
    moth_gl.VertexAttribDivisor(i, 1);
  }
  moth_gl.GenFramebuffers(1, &copy_framebuffer);
  moth_gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_side);
  moth_gl.Disable(GL_DITHER);
  is_open = true;
  return true;
}

static uint64_t count_bytes(const MothTexture *texture) {
  return (uint64_t)texture->width * texture->height * SDL_max(texture->layers, 1) * 4;
}

static bool create(int width, int height, int layers, MothFilter filter, GLenum order, MothTexture *out) {
  MothTexture texture = {.width = width, .height = height, .layers = layers, .version = ++last_version};
  if (!is_open) return moth_fail("graphics need a running game");
  if (width > largest_side || height > largest_side)
    return moth_fail("%dx%d is too large for this graphics driver, whose limit is %d a side", width, height,
                     largest_side);
  if (memory + count_bytes(&texture) > MOTH_TEXTURE_MEMORY_LIMIT)
    return moth_fail("no room for %dx%d: images and canvases are limited to %d MiB in all; release some", width, height,
                     (int)(MOTH_TEXTURE_MEMORY_LIMIT >> 20));
  GLenum kind = layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
  GLint sampling = filter == MOTH_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST;
  moth_gl.GetError();
  moth_gl.GenTextures(1, &texture.name);
  moth_gl.BindTexture(kind, texture.name);
  moth_gl.TexParameteri(kind, GL_TEXTURE_MIN_FILTER, sampling);
  moth_gl.TexParameteri(kind, GL_TEXTURE_MAG_FILTER, sampling);
  moth_gl.TexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  moth_gl.TexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  moth_gl.TexParameteri(kind, GL_TEXTURE_MAX_LEVEL, 0);
  if (layers)
    moth_gl.TexImage3D(kind, 0, order == GL_BGRA ? GL_RGBA : GL_RGBA8, width, height, layers, 0, order,
                       GL_UNSIGNED_BYTE, NULL);
  else
    moth_gl.TexImage2D(kind, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  if (moth_gl.GetError() != GL_NO_ERROR) {
    moth_gl.DeleteTextures(1, &texture.name);
    return moth_fail("not enough memory for a texture of %dx%d", width, height);
  }
  memory += count_bytes(&texture);
  *out = texture;
  return true;
}

bool moth_texture_create(int width, int height, int layers, MothFilter filter, MothTexture *out) {
  return create(width, height, layers, filter, GL_RGBA, out);
}

bool moth_texture_create_frame(int width, int height, MothTexture *out) {
  /* GLES has this order only as an extension. */
  return create(width, height, 1, MOTH_FILTER_LINEAR, GL_BGRA, out) ||
         moth_texture_create(width, height, 1, MOTH_FILTER_LINEAR, out);
}

void moth_texture_destroy(MothTexture *texture) {
  if (!texture->name) return;
  moth_gl.DeleteFramebuffers(1, &texture->framebuffer);
  moth_gl.DeleteTextures(1, &texture->name);
  memory -= count_bytes(texture);
  *texture = (MothTexture){0};
}

uint64_t moth_texture_get_memory(void) {
  return memory;
}

static void premultiply(const uint8_t *restrict from, uint8_t *restrict to, size_t size) {
  for (size_t i = 0; i < size; i += 4) {
    for (int channel = 0; channel < 3; channel++) to[i + channel] = (from[i + channel] * from[i + 3] + 127) / 255;
    to[i + 3] = from[i + 3];
  }
}

void moth_texture_write(const MothTexture *texture, int layer, MothArea area, const uint8_t *rgba) {
  static uint8_t strip[STRIP_BYTES];
  size_t row_bytes = (size_t)area.width * 4;
  int rows_at_once = (int)(sizeof strip / row_bytes);
  moth_gl.BindTexture(GL_TEXTURE_2D_ARRAY, texture->name);
  for (int y = 0; y < area.height; y += rows_at_once) {
    int rows = SDL_min(rows_at_once, area.height - y);
    premultiply(rgba + y * row_bytes, strip, rows * row_bytes);
    moth_gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, area.x, area.y + y, layer, area.width, rows, 1, GL_RGBA,
                          GL_UNSIGNED_BYTE, strip);
  }
}

static void bind_framebuffer(GLenum use, MothTexture *texture) {
  bool is_new = texture->name && !texture->framebuffer;
  if (is_new) moth_gl.GenFramebuffers(1, &texture->framebuffer);
  moth_gl.BindFramebuffer(use, texture->framebuffer);
  if (is_new && texture->layers)
    moth_gl.FramebufferTextureLayer(use, GL_COLOR_ATTACHMENT0, texture->name, 0, 0);
  else if (is_new)
    moth_gl.FramebufferTexture2D(use, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name, 0);
}

void moth_texture_read(MothTexture *texture, uint8_t *rgba) {
  bind_framebuffer(GL_READ_FRAMEBUFFER, texture);
  moth_gl.ReadPixels(0, 0, texture->width, texture->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

void moth_texture_copy(const MothTexture *from, const MothTexture *to) {
  moth_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, copy_framebuffer);
  moth_gl.BindTexture(GL_TEXTURE_2D_ARRAY, to->name);
  for (int layer = 0; layer < from->layers; layer++) {
    moth_gl.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, from->name, 0, layer);
    moth_gl.CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, 0, 0, from->width, from->height);
  }
  /* An attached texture would outlive its deletion. */
  moth_gl.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0, 0, 0);
}

void moth_device_set_target(MothTexture *target, MothArea scissor) {
  target->version = ++last_version;
  bind_framebuffer(GL_DRAW_FRAMEBUFFER, target);
  moth_gl.Viewport(0, 0, target->width, target->height);
  if (scissor.width == target->width && scissor.height == target->height) {
    moth_gl.Disable(GL_SCISSOR_TEST);
    return;
  }
  moth_gl.Enable(GL_SCISSOR_TEST);
  /* The window's rows count from the bottom. */
  int y = target->name ? scissor.y : target->height - scissor.y - scissor.height;
  moth_gl.Scissor(scissor.x, y, scissor.width, scissor.height);
}

void moth_device_clear(float r, float g, float b, float a) {
  moth_gl.ClearColor(r, g, b, a);
  moth_gl.Clear(GL_COLOR_BUFFER_BIT);
}

void moth_device_upload(const MothQuad *quads, size_t count) {
  moth_gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *quads), quads, GL_STREAM_DRAW);
}

static void set_blend(MothBlend blend) {
  static const GLenum factors[][4] = {
      [MOTH_BLEND_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
      [MOTH_BLEND_ADD] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
      [MOTH_BLEND_SUBTRACT] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
      [MOTH_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
      [MOTH_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
  };
  if (blend == MOTH_BLEND_REPLACE) {
    moth_gl.Disable(GL_BLEND);
    return;
  }
  moth_gl.Enable(GL_BLEND);
  moth_gl.BlendEquationSeparate(blend == MOTH_BLEND_SUBTRACT ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD, GL_FUNC_ADD);
  moth_gl.BlendFuncSeparate(factors[blend][0], factors[blend][1], factors[blend][2], factors[blend][3]);
}

static void point_attribute(GLuint index, GLint size, GLenum type, bool is_normalized, size_t offset) {
  /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer. */
  moth_gl.VertexAttribPointer(index, size, type, is_normalized, sizeof(MothQuad), (const void *)offset);
}

/* GL 3.3 cannot start at an instance, so the attributes do. */
static void point_at_quad(size_t first) {
  size_t start = first * sizeof(MothQuad);
  point_attribute(0, 4, GL_FLOAT, false, start);
  point_attribute(1, 2, GL_FLOAT, false, start + 4 * sizeof(float));
  point_attribute(2, 4, GL_UNSIGNED_SHORT, false, start + offsetof(MothQuad, texels));
  point_attribute(3, 4, GL_UNSIGNED_BYTE, true, start + offsetof(MothQuad, tint));
  point_attribute(4, 4, GL_UNSIGNED_BYTE, false, start + offsetof(MothQuad, layer));
}

static void draw_instances(const MothTexture *texture, MothBlend blend, size_t count) {
  set_blend(blend);
  moth_gl.BindTexture(GL_TEXTURE_2D_ARRAY, texture->name);
  moth_gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
}

void moth_device_draw(const MothTexture *texture, MothBlend blend, size_t first, size_t count) {
  point_at_quad(first);
  draw_instances(texture, blend, count);
}

void moth_device_draw_crowd(const MothTexture *texture, MothBlend blend, size_t model, const MothBox *boxes,
                            size_t count) {
  point_at_quad(model);
  moth_gl.BindBuffer(GL_ARRAY_BUFFER, box_buffer);
  moth_gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *boxes), boxes, GL_STREAM_DRAW);
  moth_gl.VertexAttribPointer(0, 4, GL_FLOAT, false, sizeof *boxes, NULL);
  moth_gl.BindBuffer(GL_ARRAY_BUFFER, quad_buffer);
  /* A divisor as large as the count holds the other attributes still. */
  for (GLuint i = 1; i < ATTRIBUTE_COUNT; i++) moth_gl.VertexAttribDivisor(i, (GLuint)count);
  draw_instances(texture, blend, count);
  for (GLuint i = 1; i < ATTRIBUTE_COUNT; i++) moth_gl.VertexAttribDivisor(i, 1);
}

void moth_device_blit(MothTexture *from, MothTexture *window, MothArea box, MothFilter filter) {
  moth_device_set_target(window, moth_texture_get_area(window));
  bind_framebuffer(GL_READ_FRAMEBUFFER, from);
  int top = window->height - box.y;
  moth_gl.BlitFramebuffer(0, 0, from->width, from->height, box.x, top, box.x + box.width, top - box.height,
                          GL_COLOR_BUFFER_BIT, filter == MOTH_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST);
}
