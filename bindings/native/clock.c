/* moth.native.clock: pacers and limiters. */
#include "clock/limiter.h"
#include "clock/pacer.h"
#include "support/arguments.h"
#include "support/module.h"
#include "support/object.h"

static const BindType pacer_type, limiter_type;

static int advance(lua_State *L) {
  MothPacer *pacer = bind_check_object(L, 1, "self", &pacer_type);
  double seconds = bind_check_range(L, 2, "seconds", 0, INFINITY), alpha = 0;
  double speed = lua_isnoneornil(L, 3) ? 1 : bind_check_range(L, 3, "speed", 0, 100);
  lua_pushinteger(L, moth_pacer_advance(pacer, seconds, speed, &alpha));
  lua_pushnumber(L, alpha);
  return 2;
}

static const luaL_Reg pacer_methods[] = {{"advance", advance}, {NULL, NULL}};
static const BindType pacer_type = {"moth.Pacer", sizeof(MothPacer), 0, pacer_methods, NULL};

static int new_pacer(lua_State *L) {
  static const char *const keys[] = {"tick_rate", NULL};
  bind_check_options(L, 1, keys);
  double tick_rate = bind_push_option(L, 1, "tick_rate") ? bind_check_range(L, -1, "tick_rate", 1, 1000) : 60;
  MothPacer *pacer = bind_new_object(L, &pacer_type);
  pacer->tick_rate = tick_rate;
  return 1;
}

static int get_wait(lua_State *L) {
  MothLimiter *limiter = bind_check_object(L, 1, "self", &limiter_type);
  double now = bind_check_number(L, 2, "now"), max_fps = bind_optional_number(L, 3, "max_fps", 0);
  double refresh_rate = bind_check_number(L, 5, "refresh_rate");
  lua_pushnumber(L, moth_limiter_get_wait(limiter, now, max_fps, lua_toboolean(L, 4), refresh_rate));
  return 1;
}

static const luaL_Reg limiter_methods[] = {{"get_wait", get_wait}, {NULL, NULL}};
static const BindType limiter_type = {"moth.native.Limiter", sizeof(MothLimiter), 0, limiter_methods, NULL};

static int new_limiter(lua_State *L) {
  bind_new_object(L, &limiter_type);
  return 1;
}

static const luaL_Reg functions[] = {{"new_pacer", new_pacer}, {"new_limiter", new_limiter}, {NULL, NULL}};

BIND_MODULE(native_clock) {
  return bind_new_module(L, functions);
}
