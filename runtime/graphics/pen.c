#include "graphics/pen.h"

#include <math.h>
#include <string.h>

static MothTexture nowhere;

MothPen moth_pen = {.screen = &nowhere, .target = &nowhere, .left = INFINITY, .sight = {-INFINITY}, .zoom = 1};

bool moth_pen_flush(void) {
  return moth_queue_flush(moth_pen.target, moth_pen.scissor);
}

/* Without a shader, adding is alpha blending with an alpha of zero, so the two can share a draw call. */
static bool adds_by_tint(void) {
  return moth_pen.blend == MOTH_BLEND_ADD && !moth_pen.shader;
}

static void update_style(void) {
  moth_queue_set_style(moth_pen.depth, adds_by_tint() ? MOTH_BLEND_ALPHA : moth_pen.blend, moth_pen.shader);
}

static uint8_t to_byte(double channel) {
  return (uint8_t)moth_snap(channel * 255 + 0x1p-11); /* halves go up, as they do in Pixels */
}

static void update_tint(void) {
  MothColor color = moth_pen.color;
  moth_pen.tint[0] = to_byte(color.r * color.a);
  moth_pen.tint[1] = to_byte(color.g * color.a);
  moth_pen.tint[2] = to_byte(color.b * color.a);
  moth_pen.tint[3] = adds_by_tint() ? 0 : to_byte(color.a);
}

static void update_shift(void) {
  const MothProjection *view = &moth_pen.projection;
  MothVec2 factor = moth_pen.parallax, scroll = {view->scroll.x * factor.x, view->scroll.y * factor.y};
  moth_pen.zoom = view->zoom;
  moth_pen.shift = (MothVec2){view->screen.x - scroll.x, view->screen.y - scroll.y};
  moth_pen.whole_shift.x = moth_snap(view->screen.x) - (factor.x == 1 ? view->whole_scroll.x : moth_snap(scroll.x));
  moth_pen.whole_shift.y = moth_snap(view->screen.y) - (factor.y == 1 ? view->whole_scroll.y : moth_snap(scroll.y));
}

static MothArea narrow(MothArea area, MothRect box) {
  double left = moth_clamp(moth_snap(box.x), area.x, area.x + area.width);
  double top = moth_clamp(moth_snap(box.y), area.y, area.y + area.height);
  double right = moth_clamp(moth_snap(box.x + box.width), left, area.x + area.width);
  double bottom = moth_clamp(moth_snap(box.y + box.height), top, area.y + area.height);
  return (MothArea){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
}

static void update_target(void) {
  moth_pen.target = moth_pen.canvas ? moth_pen.canvas->texture : moth_pen.screen;
  MothArea area = moth_texture_get_area(moth_pen.target);
  if (moth_pen.projection.has_screen) area = narrow(area, moth_pen.projection.screen);
  if (moth_pen.has_clip) area = narrow(area, moth_pen.clip);
  moth_pen.scissor = area;
  moth_pen.left = area.width > 0 && area.height > 0 ? (double)area.x : INFINITY;
  moth_pen.top = area.y;
  moth_pen.right = area.x + area.width;
  moth_pen.bottom = area.y + area.height;
  const float sight[] = {moth_pen.right, moth_pen.bottom, -moth_pen.left, -moth_pen.top};
  memcpy(moth_pen.sight, sight, sizeof sight);
}

bool moth_pen_reset(MothTexture *screen) {
  bool is_drawn = moth_pen_flush();
  moth_shader_release(moth_pen.shader);
  moth_image_release(moth_pen.canvas);
  moth_pen = (MothPen){.color = {1, 1, 1, 1},
                       .line_width = 1,
                       .screen = screen ? screen : &nowhere,
                       .projection.zoom = 1,
                       .parallax = {1, 1}};
  update_style();
  update_tint();
  update_shift();
  update_target();
  return is_drawn;
}

MothColor moth_draw_get_color(void) {
  return moth_pen.color;
}

void moth_draw_set_color(MothColor color) {
  moth_pen.color = (MothColor){moth_clamp(color.r, 0, 1), moth_clamp(color.g, 0, 1), moth_clamp(color.b, 0, 1),
                               moth_clamp(color.a, 0, 1)};
  update_tint();
}

void moth_pen_set_depth(double depth) {
  moth_pen.depth = depth;
  update_style();
}

void moth_pen_set_blend(MothBlend blend) {
  moth_pen.blend = blend;
  update_style();
  update_tint();
}

void moth_pen_set_shader(MothShader *shader) {
  MothShader *old = moth_pen.shader;
  moth_pen.shader = moth_shader_retain(shader);
  update_style();
  update_tint();
  moth_shader_release(old);
}

bool moth_pen_set_canvas(MothImage *canvas) {
  if (canvas == moth_pen.canvas) return true;
  if (!moth_pen_flush()) return false;
  moth_image_release(moth_pen.canvas);
  moth_pen.canvas = canvas ? moth_image_retain(canvas) : NULL;
  update_target();
  return true;
}

static bool is_same_box(MothRect a, MothRect b) {
  return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

bool moth_pen_set_clip(const MothRect *clip) {
  if (clip ? moth_pen.has_clip && is_same_box(*clip, moth_pen.clip) : !moth_pen.has_clip) return true;
  if (!moth_pen_flush()) return false;
  moth_pen.has_clip = clip != NULL;
  if (clip) moth_pen.clip = *clip;
  update_target();
  return true;
}

bool moth_pen_set_view(const void *view, const MothProjection *projection) {
  MothProjection next = view ? *projection : (MothProjection){.zoom = 1};
  bool is_same = view == moth_pen.view && next.has_screen == moth_pen.projection.has_screen &&
                 is_same_box(next.screen, moth_pen.projection.screen);
  if (!is_same && !moth_pen_flush()) return false;
  moth_pen.view = view;
  moth_pen.projection = next;
  update_shift();
  update_target();
  return true;
}

bool moth_draw_has_viewport(void) {
  return moth_pen.view != NULL;
}

void moth_draw_set_parallax(MothVec2 factor) {
  moth_pen.parallax = factor;
  update_shift();
}

MothVec2 moth_draw_get_parallax(void) {
  return moth_pen.parallax;
}

MothRect moth_draw_get_visible(void) {
  MothRect box = {0, 0, moth_pen.target->width, moth_pen.target->height};
  if (moth_pen.projection.has_screen) box = moth_pen.projection.screen;
  double zoom = moth_pen.zoom;
  return (MothRect){(box.x - moth_pen.shift.x) / zoom, (box.y - moth_pen.shift.y) / zoom, box.width / zoom,
                    box.height / zoom};
}

bool moth_pen_clear(MothColor color) {
  if (!moth_pen_flush()) return false;
  if (moth_pen.scissor.width == 0 || moth_pen.scissor.height == 0) return true;
  double alpha = moth_clamp(color.a, 0, 1);
  moth_device_set_target(moth_pen.target, moth_pen.scissor);
  moth_device_clear(moth_clamp(color.r, 0, 1) * alpha, moth_clamp(color.g, 0, 1) * alpha,
                    moth_clamp(color.b, 0, 1) * alpha, moth_pen.canvas ? alpha : 1);
  return true;
}
