#include "graphics/frame.h"

#include "base/error.h"
#include "graphics/atlas.h"
#include "graphics/pen.h"

static MothTexture frame, window;
static MothTexture scratch; /* what moth_frame_apply_shader reads */
static MothStats finished;
static bool is_started;

static bool check_started(void) {
  return is_started || moth_fail("graphics need a running game");
}

static void clear_to_black(MothTexture *target) {
  moth_device_set_target(target, moth_texture_get_area(target));
  moth_device_clear(0, 0, 0, 1);
}

bool moth_frame_configure(int width, int height, MothFilter filter) {
  if (!moth_pixels_check_size(width, height) || !moth_pen_reset(&frame)) return false;
  moth_default_filter = filter;
  if (width == frame.width && height == frame.height) return true;
  MothTexture resized;
  if (!moth_texture_create_frame(width, height, &resized)) return false;
  moth_texture_destroy(&frame);
  frame = resized;
  clear_to_black(&frame);
  return moth_pen_reset(&frame);
}

bool moth_frame_start(int width, int height, MothFilter filter) {
  moth_frame_stop();
  is_started = moth_device_open() && moth_atlas_start() && moth_frame_configure(width, height, filter);
  if (is_started) clear_to_black(&frame);
  return is_started;
}

void moth_frame_stop(void) {
  moth_queue_trim();
  moth_pen_reset(NULL);
  moth_texture_destroy(&scratch);
  finished = (MothStats){0};
  is_started = false;
}

MothArea moth_frame_get_area(void) {
  return moth_texture_get_area(&frame);
}

bool moth_frame_begin(void) {
  if (!moth_pen.canvas) moth_queue_discard();
  if (!check_started() || !moth_pen_reset(&frame)) return false;
  moth_queue.stats = (MothStats){0};
  clear_to_black(&frame);
  return true;
}

bool moth_frame_end(void) {
  if (!check_started() || !moth_pen_reset(&frame)) return false;
  finished = moth_queue.stats;
  return true;
}

MothStats moth_frame_get_stats(void) {
  return finished;
}

bool moth_frame_present(MothArea box, int window_width, int window_height) {
  if (!check_started() || !moth_pen_reset(&frame)) return false;
  window = (MothTexture){.width = window_width, .height = window_height};
  if (box.x > 0 || box.y > 0 || box.x + box.width < window_width || box.y + box.height < window_height)
    clear_to_black(&window);
  bool is_whole = box.width % frame.width == 0 && box.height % frame.height == 0;
  bool is_same_size = box.width == frame.width && box.height == frame.height;
  if (is_whole || moth_default_filter == MOTH_FILTER_LINEAR || box.width < frame.width) {
    bool is_crisp = is_same_size || (is_whole && moth_default_filter == MOTH_FILTER_NEAREST);
    moth_device_blit(&frame, &window, box, is_crisp ? MOTH_FILTER_NEAREST : MOTH_FILTER_LINEAR);
    return true;
  }
  const MothProgram *program = moth_program_get(MOTH_PROGRAM_SHARP);
  if (!program) return false;
  MothQuad quad = moth_quad_stretch(moth_frame_get_area(), box);
  quad.is_linear = true;
  moth_device_set_target(&window, moth_texture_get_area(&window));
  moth_device_upload(&quad, 1);
  moth_program_use(program, &window, &frame);
  moth_device_draw(&frame, MOTH_BLEND_REPLACE, 0, 1);
  return true;
}

bool moth_frame_begin_overlay(int window_width, int window_height) {
  if (!check_started() || !moth_pen_flush()) return false;
  window = (MothTexture){.width = window_width, .height = window_height};
  return moth_pen_reset(&window);
}

bool moth_frame_end_overlay(void) {
  return check_started() && moth_pen_reset(&frame);
}

/* Added light has more colour than its alpha allows, and straight alpha can only hold it by being more opaque. */
static void straighten(uint8_t pixel[4]) {
  int alpha = pixel[3];
  for (int i = 0; i < 3; i++) alpha = pixel[i] > alpha ? pixel[i] : alpha;
  for (int i = 0; i < 3 && alpha > 0; i++) pixel[i] = (pixel[i] * 255 + alpha / 2) / alpha;
  pixel[3] = alpha;
}

bool moth_frame_capture(const MothImage *canvas, MothPixels *out) {
  MothTexture *source = canvas ? canvas->texture : &frame;
  if (!check_started() || (source == moth_pen.target && !moth_pen_flush())) return false;
  if (!moth_pixels_create(source->width, source->height, out)) return false;
  moth_texture_read(source, out->rgba);
  for (size_t i = 0, size = moth_pixels_get_byte_count(out); i < size; i += 4) {
    if (!canvas)
      out->rgba[i + 3] = 255;
    else if (out->rgba[i + 3] < 255)
      straighten(&out->rgba[i]);
  }
  return true;
}

bool moth_frame_apply_shader(MothShader *shader) {
  MothTexture *target = moth_pen.target;
  if (!target->name) return moth_fail("a shader can only be applied to the frame or a canvas");
  if (!moth_pen_flush() || !moth_shader_prepare(shader)) return false;
  MothArea area = moth_texture_get_area(target);
  if (scratch.width < area.width || scratch.height < area.height) {
    int width = (int)moth_max(scratch.width, area.width), height = (int)moth_max(scratch.height, area.height);
    moth_texture_destroy(&scratch);
    if (!moth_texture_create(width, height, 1, MOTH_FILTER_LINEAR, &scratch)) return false;
  }
  moth_texture_copy(target, &scratch);
  MothQuad quad = moth_quad_stretch(area, area);
  quad.is_linear = moth_pen.canvas ? moth_image_is_linear(moth_pen.canvas) : moth_default_filter == MOTH_FILTER_LINEAR;
  moth_device_set_target(target, moth_pen.scissor);
  moth_device_upload(&quad, 1);
  moth_shader_use(shader, target, &scratch);
  moth_device_draw(&scratch, MOTH_BLEND_REPLACE, 0, 1);
  moth_queue.stats.draw_calls++;
  return true;
}
