/* What other bindings need of moth.Viewport. */
#ifndef MOTH_BINDINGS_GRAPHICS_VIEWPORT_H
#define MOTH_BINDINGS_GRAPHICS_VIEWPORT_H
#include <lua.h>

#include "viewport/view.h"

/* Kept current by moth.viewport, which every game loads. */
extern MothMoment bind_moment;

MothView *bind_check_view(lua_State *L, int index, const char *name);

/* The views through which this frame has drawn on the screen, for the overlay's collision boxes. */
void bind_note_frame_view(lua_State *L, int index);
void bind_forget_frame_views(lua_State *L);
int bind_push_frame_views(lua_State *L);
#endif
