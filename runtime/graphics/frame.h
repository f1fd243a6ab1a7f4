/* The frame: a target of the logical size, and its way to the window. */
#ifndef MOTH_GRAPHICS_FRAME_H
#define MOTH_GRAPHICS_FRAME_H
#include "graphics/pixels.h"
#include "graphics/queue.h"

/* Begins a game, with the window's context current. `filter` is nearest or linear. */
bool moth_frame_start(int width, int height, MothFilter filter);
bool moth_frame_configure(int width, int height, MothFilter filter);
void moth_frame_stop(void);
MothArea moth_frame_get_area(void);

bool moth_frame_begin(void);
bool moth_frame_end(void);
/* Of the last finished frame. */
MothStats moth_frame_get_stats(void);
bool moth_frame_present(MothArea box, int window_width, int window_height);
bool moth_frame_begin_overlay(int window_width, int window_height);
bool moth_frame_end_overlay(void);

/* Reads a canvas, or the frame for NULL. */
bool moth_frame_capture(const MothImage *canvas, MothPixels *out);
/* Redraws what the current target holds through the shader, within the clip and the viewport's box. */
bool moth_frame_apply_shader(MothShader *shader);
#endif
