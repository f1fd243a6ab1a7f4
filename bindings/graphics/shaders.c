/* moth.Shader, and the functions of moth.graphics that load and apply one. */
#include "graphics/shaders.h"

#include <float.h>
#include <string.h>

#include "graphics/frame.h"
#include "graphics/images.h"
#include "graphics/parts.h"
#include "graphics/pen.h"
#include "support/arguments.h"
#include "support/assets.h"
#include "support/module.h"

/* SETTINGS has, by name, the image or the list of numbers last set, for a reload to set again. */
enum { PATH = 1, SETTINGS };

typedef struct {
  int count;
  double numbers[MOTH_UNIFORM_VALUE_LIMIT];
  MothImage *image;
} Setting;

static const BindType shader_type;

MothShader *bind_check_shader(lua_State *L, int index, const char *name) {
  return *(MothShader **)bind_check_object(L, index, name, &shader_type);
}

/* Reads the number, boolean or list on top of the stack, and pops it. Lists may hold lists, such as colours. */
static void read_numbers(lua_State *L, int argument, int nesting, Setting *setting) {
  int type = lua_type(L, -1);
  if (type == LUA_TTABLE && nesting > 0) {
    size_t length = lua_rawlen(L, -1);
    if (length == 0) bind_raise_argument(L, argument, "value", "expected a list of numbers, got an empty table");
    for (size_t i = 1; i <= length; i++) {
      lua_rawgeti(L, -1, (lua_Integer)i);
      read_numbers(L, argument, nesting - 1, setting);
    }
  } else if (type != LUA_TBOOLEAN && (type != LUA_TNUMBER || !isfinite(lua_tonumber(L, -1)))) {
    bind_raise_argument(L, argument, "value", "expected finite numbers, booleans or an image, got %s",
                        bind_push_description(L, -1));
  } else if (setting->count == MOTH_UNIFORM_VALUE_LIMIT) {
    bind_raise_argument(L, argument, "value", "a shader is limited to %d numbers", MOTH_UNIFORM_VALUE_LIMIT);
  } else {
    setting->numbers[setting->count++] = type == LUA_TBOOLEAN ? lua_toboolean(L, -1) : lua_tonumber(L, -1);
  }
  lua_pop(L, 1);
}

static bool is_integer(double number) {
  return number == floor(number) && number >= INT32_MIN && number <= INT32_MAX;
}

static bool fits(const MothUniform *uniform, const Setting *setting) {
  if (uniform->kind == MOTH_UNIFORM_IMAGE || setting->image)
    return uniform->kind == MOTH_UNIFORM_IMAGE && setting->image;
  for (int i = 0; i < setting->count; i++)
    if (uniform->kind == MOTH_UNIFORM_INTEGER && !is_integer(setting->numbers[i])) return false;
  /* A compiler may shorten an array to the part that is used. */
  return setting->count % uniform->components == 0 && (uniform->is_array || setting->count == uniform->components);
}

static bool apply(MothShader **shader, const MothUniform *uniform, const Setting *setting) {
  if (setting->image) return moth_shader_set_image(shader, uniform, setting->image);
  MothUniformValue values[MOTH_UNIFORM_VALUE_LIMIT];
  int room = uniform->components * uniform->length, count = setting->count < room ? setting->count : room;
  for (int i = 0; i < count; i++) {
    double number = setting->numbers[i];
    if (uniform->kind == MOTH_UNIFORM_FLOAT)
      values[i].number = (float)moth_clamp(number, -FLT_MAX, FLT_MAX);
    else
      values[i].integer = uniform->kind == MOTH_UNIFORM_BOOLEAN ? number != 0 : (int32_t)number;
  }
  return moth_shader_set_values(shader, uniform, values, count);
}

static _Noreturn void raise_unknown(lua_State *L, const MothShader *shader, const char *name) {
  const MothUniforms *uniforms = moth_shader_get_uniforms(shader);
  char copies[MOTH_UNIFORM_LIMIT][MOTH_UNIFORM_NAME_SIZE]; /* a finaliser may release the shader from here on */
  const char *names[MOTH_UNIFORM_LIMIT + 1] = {0};
  for (int i = 0; i < uniforms->count; i++) names[i] = memcpy(copies[i], uniforms->list[i].name, sizeof *copies);
  lua_getiuservalue(L, 1, PATH);
  const char *path = lua_tostring(L, -1);
  bind_raise_argument(L, 2, "name", "%s has no uniform '%s'%s", path, name, bind_push_suggestion(L, name, names));
}

static _Noreturn void raise_misfit(lua_State *L, const MothUniform *uniform) {
  const char *name = lua_tostring(L, 2);
  if (uniform->kind == MOTH_UNIFORM_IMAGE) bind_raise_image(L, 3, name);
  bind_raise_argument(L, 3, "value", "uniform '%s' is %s %s, which takes %d %snumber%s%s", name,
                      uniform->is_array ? "an array of" : "of type", uniform->type_name, uniform->components,
                      uniform->kind == MOTH_UNIFORM_INTEGER ? "whole " : "", uniform->components > 1 ? "s" : "",
                      uniform->is_array ? " for each entry" : "");
}

/* Refills the last list, so that setting a uniform every frame makes no garbage. */
static void remember(lua_State *L, const Setting *setting) {
  lua_getiuservalue(L, 1, SETTINGS);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, -3) != LUA_TTABLE || setting->image) {
    lua_pop(L, 1);
    setting->image ? lua_pushvalue(L, 3) : lua_newtable(L);
  }
  for (int i = 0; i < setting->count; i++) {
    lua_pushnumber(L, setting->numbers[i]);
    lua_rawseti(L, -2, i + 1);
  }
  if (!setting->image) bind_end_list(L, setting->count);
  lua_rawset(L, -3);
}

static bool was_set(lua_State *L) {
  lua_getiuservalue(L, 1, SETTINGS);
  lua_pushvalue(L, 2);
  return lua_rawget(L, -2) != LUA_TNIL;
}

static int set(lua_State *L) {
  MothShader **shader = bind_check_object(L, 1, "self", &shader_type);
  const char *name = bind_check_string(L, 2, "name");
  Setting setting;
  setting.count = 0;
  if (lua_gettop(L) < 3) lua_settop(L, 3);
  setting.image = lua_isuserdata(L, 3) ? bind_check_image(L, 3, "value") : NULL;
  for (int i = 3, last = lua_gettop(L); i <= last && !setting.image; i++) {
    lua_pushvalue(L, i);
    read_numbers(L, i, 2, &setting);
  }
  const MothUniform *uniform = moth_shader_find_uniform(*shader, name);
  /* An edit that stops using a uniform, or removes it, must not stop the game that still sets it. */
  if (!uniform && !was_set(L) && !moth_shader_declares(*shader, name)) raise_unknown(L, *shader, name);
  if (uniform && !fits(uniform, &setting)) raise_misfit(L, uniform);
  bool is_current = moth_pen.shader == *shader;
  if (uniform) bind_require(L, apply(shader, uniform, &setting));
  if (is_current) moth_pen_set_shader(*shader);
  remember(L, &setting);
  return 0;
}

static void destroy(void *payload) {
  moth_shader_release(*(MothShader **)payload);
}

static const luaL_Reg methods[] = {{"set", set}, {NULL, NULL}};
static const BindType shader_type = {"moth.Shader", sizeof(MothShader *), 2, methods, destroy};

/* Settings that no longer fit their uniforms are passed over. It allocates nothing in Lua, so it cannot raise. */
static bool restore_settings(lua_State *L, MothShader **shader) {
  lua_getiuservalue(L, 1, SETTINGS);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    Setting setting = {.image = bind_test_image(L, -1)};
    if (lua_istable(L, -1)) {
      lua_pushvalue(L, -1);
      read_numbers(L, 1, 1, &setting);
    }
    const MothUniform *uniform = moth_shader_find_uniform(*shader, lua_tostring(L, -2));
    bool is_wanted = uniform && (setting.image || setting.count > 0) && fits(uniform, &setting);
    if (is_wanted && !apply(shader, uniform, &setting)) return false;
  }
  return true;
}

static int reload(lua_State *L) {
  MothShader **shader = bind_test_object(L, 1, &shader_type);
  if (!shader) return 0;
  lua_getiuservalue(L, 1, PATH);
  MothShader *edited = moth_shader_load(lua_tostring(L, -1));
  if (!edited || !restore_settings(L, &edited)) {
    moth_shader_release(edited);
    bind_raise_failure(L);
  }
  if (moth_pen.shader == *shader) moth_pen_set_shader(edited);
  moth_shader_release(*shader);
  *shader = edited;
  return 0;
}

static int load_shader(lua_State *L) {
  char path[MOTH_PATH_SIZE];
  bind_check_path(L, 1, "path", path);
  MothShader **shader = bind_new_object(L, &shader_type);
  lua_pushstring(L, path);
  lua_setiuservalue(L, -2, PATH);
  lua_newtable(L);
  lua_setiuservalue(L, -2, SETTINGS);
  *shader = moth_shader_load(path);
  if (!*shader) bind_raise_failure(L);
  bind_account(L, MOTH_SHADER_SIZE_LIMIT); /* a guess at what the driver keeps for a program */
  bind_watch_asset(L, -1, path, reload);
  return 1;
}

static int apply_shader(lua_State *L) {
  bind_require(L, moth_frame_apply_shader(bind_check_shader(L, 1, "shader")));
  return 0;
}

void bind_add_shader_functions(lua_State *L) {
  static const luaL_Reg functions[] = {{"load_shader", load_shader}, {"apply_shader", apply_shader}, {NULL, NULL}};
  bind_add_functions(L, functions);
}
