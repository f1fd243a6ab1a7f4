/* moth.Font, and the functions of moth.graphics that load fonts and draw text. */
#include "graphics/text.h"

#include <string.h>

#include "base/error.h"
#include "graphics/geometry.h"
#include "graphics/parts.h"
#include "platform/files.h"
#include "support/assets.h"
#include "support/buffer.h"
#include "support/embedded.h"
#include "support/module.h"
#include "support/object.h"

enum { PATH = 1, FALLBACKS, USER_VALUES = FALLBACKS };
/* The cache is weak. The game's table of held fonts has the current one, then the last few that were loaded, so that a
 * font which is asked for every frame is not collected in between. */
enum { CURRENT = 1, RECENT_COUNT = 16, DEFAULT_SIZE = 16 };
static const char cache_key = 0, held_key = 0;

static const BindType font_type;

static MothFont *check_font(lua_State *L, int index, const char *name) {
  return *(MothFont **)bind_check_object(L, index, name, &font_type);
}

static int reload(lua_State *L) {
  MothBytes *file = bind_new_buffer(L);
  MothFont **font = bind_test_object(L, 1, &font_type);
  if (!font || lua_getiuservalue(L, 1, PATH) != LUA_TSTRING) return 0;
  const char *path = lua_tostring(L, -1);
  bind_require(L, moth_files_read(path, file));
  if (!moth_font_replace(*font, file->data, file->size)) bind_raise(L, "%s: %s", path, moth_error());
  bind_release_object(file);
  return 0;
}

static void push_new_font(lua_State *L, const char *path, MothFontStyle style) {
  MothFont **font = bind_new_object(L, &font_type);
  if (!path) {
    const BindEmbedded *file = bind_find_embedded("font.ttf");
    *font = moth_font_create((const uint8_t *)file->start, (size_t)(file->end - file->start), style);
    if (!*font) bind_raise_failure(L);
    bind_account(L, (size_t)(file->end - file->start));
    return;
  }
  lua_pushstring(L, path);
  lua_setiuservalue(L, -2, PATH);
  MothBytes *file = bind_new_buffer(L);
  bind_require(L, moth_files_read(path, file));
  *font = moth_font_create(file->data, file->size, style);
  if (!*font) bind_raise(L, "%s: %s", path, moth_error());
  size_t size = file->size;
  bind_release_object(file);
  lua_pop(L, 1);
  bind_account(L, size);
  bind_watch_asset(L, -1, path, reload);
}

/* `path` is NULL for the built-in font. */
static void push_font(lua_State *L, const char *path, MothFontStyle style) {
  static unsigned loads;
  uint8_t options[] = {style.size, style.size >> 8, style.line_height, style.line_height >> 8, style.is_smooth, !path};
  uint64_t key = moth_hash(moth_hash(MOTH_HASH_START, options, sizeof options), path, path ? strlen(path) : 0);
  bind_push_game_table(L, &cache_key, "v");
  lua_rawgeti(L, -1, (lua_Integer)key);
  if (!bind_test_object(L, -1, &font_type)) {
    lua_pop(L, 1);
    push_new_font(L, path, style);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, (lua_Integer)key);
    bind_push_game_table(L, &held_key, NULL);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, CURRENT + 1 + loads++ % RECENT_COUNT);
    lua_pop(L, 1);
  }
  lua_remove(L, -2);
}

static int load_font(lua_State *L) {
  static const char *const keys[] = {"smooth", "line_height", NULL};
  char path[MOTH_PATH_SIZE];
  bool has_path = !lua_isnoneornil(L, 1);
  if (has_path) bind_check_path(L, 1, "path", path);
  MothFontStyle style = {.size = (int)round(bind_check_range(L, 2, "size", 1, MOTH_FONT_SIZE_LIMIT))};
  bind_check_options(L, 3, keys);
  style.is_smooth = bind_boolean_option(L, 3, "smooth", true);
  if (bind_push_option(L, 3, "line_height"))
    style.line_height = (int)round(bind_check_range(L, -1, "line_height", 1, 4 * MOTH_FONT_SIZE_LIMIT));
  push_font(L, has_path ? path : NULL, style);
  return 1;
}

static int set_font(lua_State *L) {
  lua_settop(L, 1);
  if (!lua_isnil(L, 1)) check_font(L, 1, "font");
  bind_push_game_table(L, &held_key, NULL);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, CURRENT);
  return 0;
}

static int get_font(lua_State *L) {
  bind_push_game_table(L, &held_key, NULL);
  if (lua_rawgeti(L, -1, CURRENT) == LUA_TNIL)
    push_font(L, NULL, (MothFontStyle){.size = DEFAULT_SIZE, .is_smooth = true});
  return 1;
}

static MothText check_text(lua_State *L, int index) {
  if (!lua_isstring(L, index)) bind_raise_expected(L, index, "text", "a string or a number");
  MothText text = {.width = INFINITY};
  text.bytes = lua_tolstring(L, index, &text.size);
  return text;
}

static int draw_text(lua_State *L) {
  static const char *const keys[] = {"font", "width", "align", "angle", "scale", "origin_x", "origin_y", NULL};
  static const char *const aligns[] = {"left", "center", "right", NULL};
  MothText text = check_text(L, 1);
  MothVec2 position = bind_check_point(L, 2);
  bind_check_options(L, 4, keys);
  text.align = bind_enum_option(L, 4, "align", aligns, MOTH_ALIGN_LEFT);
  if (bind_push_option(L, 4, "width")) text.width = bind_check_range(L, -1, "width", 0, INFINITY);
  double scale = bind_number_option(L, 4, "scale", 1);
  MothPlacement placement = {position.x,
                             position.y,
                             bind_number_option(L, 4, "angle", 0),
                             scale,
                             scale,
                             bind_number_option(L, 4, "origin_x", 0),
                             bind_number_option(L, 4, "origin_y", 0)};
  if (!bind_push_option(L, 4, "font")) get_font(L);
  text.font = check_font(L, -1, "font");
  bind_require(L, moth_text_draw(&text, &placement));
  return 0;
}

static int measure(lua_State *L) {
  check_font(L, 1, "self");
  MothText text = check_text(L, 2);
  if (!lua_isnoneornil(L, 3)) text.width = bind_check_range(L, 3, "width", 0, INFINITY);
  text.font = check_font(L, 1, "self");
  MothVec2 size;
  bind_require(L, moth_text_measure(&text, &size));
  lua_pushinteger(L, (lua_Integer)size.x);
  lua_pushinteger(L, (lua_Integer)size.y);
  return 2;
}

static int get_line_height(lua_State *L) {
  lua_pushinteger(L, moth_font_get_line_height(check_font(L, 1, "self")));
  return 1;
}

static int get_baseline(lua_State *L) {
  lua_pushinteger(L, moth_font_get_baseline(check_font(L, 1, "self")));
  return 1;
}

static int set_fallbacks(lua_State *L) {
  lua_settop(L, 2);
  lua_createtable(L, MOTH_FONT_FALLBACK_LIMIT, 0);
  MothFont *font = check_font(L, 1, "self"), *fallbacks[MOTH_FONT_FALLBACK_LIMIT];
  if (!lua_istable(L, 2)) bind_raise_expected(L, 2, "fonts", "a list of fonts");
  lua_Unsigned count = lua_rawlen(L, 2);
  if (count > MOTH_FONT_FALLBACK_LIMIT)
    bind_raise_argument(L, 2, "fonts", "a font has at most %d fallbacks", MOTH_FONT_FALLBACK_LIMIT);
  for (int i = 0; i < (int)count; i++) {
    lua_rawgeti(L, 2, i + 1);
    MothFont **fallback = bind_test_object(L, -1, &font_type);
    if (!fallback) bind_raise_argument(L, 2, "fonts", "entry %d is not a live moth.Font", i + 1);
    fallbacks[i] = *fallback;
    lua_rawseti(L, 3, i + 1);
  }
  lua_setiuservalue(L, 1, FALLBACKS);
  moth_font_set_fallbacks(font, fallbacks, (int)count);
  return 0;
}

static void destroy(void *payload) {
  moth_font_destroy(*(MothFont **)payload);
}

static const luaL_Reg methods[] = {{"measure", measure},
                                   {"get_line_height", get_line_height},
                                   {"get_baseline", get_baseline},
                                   {"set_fallbacks", set_fallbacks},
                                   {NULL, NULL}};
static const BindType font_type = {"moth.Font", sizeof(MothFont *), USER_VALUES, methods, destroy};

void bind_add_text_functions(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"load_font", load_font}, {"set_font", set_font}, {"get_font", get_font}, {"text", draw_text}, {NULL, NULL}};
  bind_add_functions(L, functions);
}
