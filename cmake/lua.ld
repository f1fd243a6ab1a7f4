/* Fixes where Lua's hottest code lies in a cache line. Left to chance, that changes a script's speed by a sixth from one
 * build to the next. These offsets measured best for Debian 12's library, and are harmless with any other. */
SECTIONS {
  .text.lua : ALIGN(64) {
    . = ALIGN(64) + 16; *:lvm.o(.text)
    . = ALIGN(64) + 32; *:ltable.o(.text)
  }
} INSERT AFTER .text;
