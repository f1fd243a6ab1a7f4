/* Gives `pairs` the same order over string keys in every process.
 *
 * Lua seeds its string hash from addresses and the time, through the one call to luaS_hash that is made from outside
 * lstring.c. Linking the static library with --wrap=luaS_hash sends that call here.
 *
 * Any constant would do. This is the first of those below three million under which the fields that game objects most
 * often have (x, y, vx, vy, width, height, image, body and so on) share the fewest slots in small tables. Replays
 * depend on it, so it can never change. */
#include <stddef.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses the name */
unsigned __wrap_luaS_hash(const char *text, size_t length, unsigned seed);

unsigned __wrap_luaS_hash(const char *text, size_t length, unsigned seed) {
  (void)text, (void)length, (void)seed;
  return 0x34e;
}
/* NOLINTEND(bugprone-reserved-identifier) */
