/* What other bindings need of moth.Viewport. */
#ifndef MOTH_BINDINGS_GRAPHICS_VIEWPORT_H
#define MOTH_BINDINGS_GRAPHICS_VIEWPORT_H
#include <lua.h>

#include "viewport/view.h"

/* Kept current by moth.viewport, which every game loads. */
extern MothMoment bind_moment;

MothView *bind_check_view(lua_State *L, int index, const char *name);
#endif
