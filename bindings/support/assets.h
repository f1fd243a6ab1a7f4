/* How a loader joins hot reload. */
#ifndef MOTH_SUPPORT_ASSETS_H
#define MOTH_SUPPORT_ASSETS_H
#include <lua.h>

/* Says that the object at `index` was made from the resolved `path`. When that file changes, `reload(object)` is
 * called: it updates the object in place, or raises and leaves it as it was, and does nothing to a released one. */
void bind_watch_asset(lua_State *L, int index, const char *path, lua_CFunction reload);
#endif
