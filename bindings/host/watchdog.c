/* moth.native.watchdog: stops a callback that runs too long. A standing hook would slow every script, so a thread
 * watches a counter and, when time is up, signals the main thread to set the hook. */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "platform/system.h"
#include "support/arguments.h"
#include "support/module.h"

/* A hook cannot stop a loop in a finaliser or inside one library call. After the grace, the process ends instead. */
static const double GRACE = 2, LOOK_EVERY = 0.05;
enum { DEEPEST_NESTING = 160 };

static pthread_t main_thread;
static lua_State *volatile running;
static _Atomic double limit;
static atomic_ulong watched; /* the number of the callback that is running, or 0 */
static atomic_ulong overdue; /* the number of one whose time is up */
static atomic_bool is_hopeless;
static unsigned long callbacks;
static int depth;
static char message[LUA_IDSIZE + 200];

static bool is_overdue(void) {
  return watched != 0 && overdue == watched;
}

static bool is_game_line(lua_State *L, lua_Debug *frame) {
  lua_getinfo(L, "Sl", frame);
  return frame->currentline > 0 && strncmp(frame->source, BIND_ENGINE_CHUNK, strlen(BIND_ENGINE_CHUNK)) != 0;
}

/* The first line found stands, so that pcall and coroutines on the way out do not move the blame. */
static void blame(const char *file, int line) {
  if (message[0]) return;
  snprintf(
      message, sizeof message,
      "%s:%d: stopped after running for %g seconds; is this an endless loop? (`watchdog` in conf.lua sets the limit)",
      file, line, (double)limit);
}

/* Stays set until the callback has ended, so that no pcall can swallow it. The engine's own lines run on, to clean up.
 */
static void interrupt(lua_State *L, lua_Debug *frame) {
  if (!is_overdue()) {
    lua_sethook(L, NULL, 0, 0);
  } else if (is_game_line(L, frame)) {
    blame(frame->short_src, frame->currentline);
    lua_pushstring(L, message);
    lua_error(L);
  }
}

static void hook_if_overdue(void) {
  if (is_overdue()) lua_sethook(running, interrupt, LUA_MASKCOUNT, 1);
}

static void on_signal(int number) {
  (void)number;
  hook_if_overdue();
  if (!is_hopeless || !is_overdue()) return;
  lua_Debug frame;
  for (int level = 0; !message[0] && lua_getstack(running, level, &frame); level++)
    if (is_game_line(running, &frame)) blame(frame.short_src, frame.currentline);
  blame("?", 0);
  dprintf(STDERR_FILENO, "moth: %s\n", message);
  _exit(1);
}

/* Adds up its own sleeps, so that time spent suspended does not count. */
static void *watch(void *unused) {
  unsigned long seen = 0;
  double waited = 0;
  for (;;) {
    moth_system_sleep(LOOK_EVERY);
    unsigned long now = watched;
    waited = now != 0 && now == seen ? waited + LOOK_EVERY : 0;
    seen = now;
    if (waited == 0 || waited < limit) continue;
    is_hopeless = waited > limit + GRACE;
    if (atomic_exchange(&overdue, now) != now || is_hopeless) pthread_kill(main_thread, SIGALRM);
  }
  return unused;
}

static void start_thread(lua_State *L) {
  static bool has_started;
  if (has_started) return;
  main_thread = pthread_self();
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
  pthread_t thread;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 << 10);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  has_started = pthread_create(&thread, &attributes, watch, NULL) == 0;
  pthread_attr_destroy(&attributes);
  if (!has_started) bind_raise(L, "not enough memory to start the watchdog");
}

static int enter(lua_State *L) {
  bool has_limit = lua_toboolean(L, 1);
  if (has_limit && depth == 0) {
    start_thread(L);
    running = L;
    message[0] = '\0';
    atomic_store_explicit(&limit, lua_tonumber(L, 1), memory_order_relaxed);
    atomic_store_explicit(&watched, ++callbacks, memory_order_release);
  }
  depth++;
  return 0;
}

static int leave(lua_State *L) {
  (void)L;
  if (--depth == 0) atomic_store_explicit(&watched, 0, memory_order_release);
  return 0;
}

#ifdef MOTH_STATIC_LUA
/* The hook must go on the coroutine that is running, so the linker routes the calls that switch it through here. */
/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses the names */
static lua_State *switch_to(lua_State *L) {
  lua_State *previous = running;
  running = L;
  hook_if_overdue();
  return previous;
}

int __real_lua_resume(lua_State *L, lua_State *from, int arguments, int *results);
int __wrap_lua_resume(lua_State *L, lua_State *from, int arguments, int *results);

int __wrap_lua_resume(lua_State *L, lua_State *from, int arguments, int *results) {
  switch_to(L);
  int status = __real_lua_resume(L, from, arguments, results);
  switch_to(from);
  return status;
}

#if LUA_VERSION_RELEASE_NUM < 50405
int __real_lua_resetthread(lua_State *L);
int __wrap_lua_resetthread(lua_State *L);

/* These releases of Lua also let nested coroutine.close calls overflow the C stack. */
int __wrap_lua_resetthread(lua_State *L) {
  static int nesting;
  if (nesting >= DEEPEST_NESTING) {
    lua_pushliteral(L, "C stack overflow");
    return LUA_ERRRUN;
  }
  lua_State *previous = switch_to(L);
  nesting++;
  int status = __real_lua_resetthread(L);
  nesting--;
  switch_to(previous);
  return status;
}
#endif
/* NOLINTEND(bugprone-reserved-identifier) */
#endif

static const luaL_Reg functions[] = {{"enter", enter}, {"leave", leave}, {NULL, NULL}};

BIND_MODULE(native_watchdog) {
  luaL_newlib(L, functions);
  return 1;
}
