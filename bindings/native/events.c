/* moth.native.events: raw events, as plain values. */
#include "platform/events.h"

#include "support/arguments.h"
#include "support/module.h"

static int poll_event(lua_State *L) {
  MothEvent event;
  if (!moth_events_poll(&event)) return 0;
  lua_pushstring(L, event.type);
  lua_pushstring(L, event.text);
  lua_pushinteger(L, event.pad);
  lua_pushnumber(L, event.x);
  lua_pushnumber(L, event.y);
  lua_pushboolean(L, event.flag);
  return 6;
}

static int watch_pads(lua_State *L) {
  (void)L;
  moth_events_watch_pads();
  return 0;
}

static int get_controls(lua_State *L) {
  char name[64];
  lua_newtable(L);
  for (int i = 0; moth_events_get_control(i, name); i++) {
    if (!name[0]) continue;
    lua_pushboolean(L, true);
    lua_setfield(L, -2, name);
  }
  return 1;
}

static int attach_virtual_pad(lua_State *L) {
  lua_pushinteger(L, moth_events_attach_virtual_pad());
  return 1;
}

static int check_handle(lua_State *L) {
  return (int)bind_check_integer(L, 1, "handle", 0, INT32_MAX);
}

static int detach_virtual_pad(lua_State *L) {
  moth_events_detach_virtual_pad(check_handle(L));
  return 0;
}

static int set_virtual_pad(lua_State *L) {
  moth_events_set_virtual_pad(check_handle(L), bind_check_string(L, 2, "name"), bind_check_range(L, 3, "value", -1, 1));
  return 0;
}

static const luaL_Reg functions[] = {{"poll", poll_event},
                                     {"watch_pads", watch_pads},
                                     {"get_controls", get_controls},
                                     {"attach_virtual_pad", attach_virtual_pad},
                                     {"detach_virtual_pad", detach_virtual_pad},
                                     {"set_virtual_pad", set_virtual_pad},
                                     {NULL, NULL}};

BIND_MODULE(native_events) {
  return bind_new_module(L, functions);
}
