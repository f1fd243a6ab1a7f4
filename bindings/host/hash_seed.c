/* Gives `pairs` the same order over string keys in every process.
 *
 * Lua seeds its string hash from addresses and the time, through the one call to luaS_hash that is made from outside
 * lstring.c. Linking the static library with --wrap=luaS_hash sends that call here. Replays depend on the value. */
#include <stddef.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses the name */
unsigned __wrap_luaS_hash(const char *text, size_t length, unsigned seed);

unsigned __wrap_luaS_hash(const char *text, size_t length, unsigned seed) {
  (void)text, (void)length, (void)seed;
  return 0x6d6f7468;
}
/* NOLINTEND(bugprone-reserved-identifier) */
