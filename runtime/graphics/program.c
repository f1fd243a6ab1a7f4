#include "graphics/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "graphics/gl.h"

enum { LOG_SIZE = 2048, MOST_ERRORS_SHOWN = 4 };

static const char vertex_source[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 top;\n"
    "layout(location = 1) in vec2 bottom;\n"
    "layout(location = 2) in vec4 texels;\n"
    "layout(location = 3) in vec4 tint;\n"
    "layout(location = 4) in vec4 flags;\n"
    "uniform vec4 moth_target;\n"
    "out vec2 moth_at;\n"
    "flat out vec4 moth_edges, moth_tint;\n"
    "flat out vec2 moth_flags;\n"
    "out vec2 screen_position;\n"
    "void main() {\n"
    "  bool right = (gl_VertexID & 1) != 0, low = gl_VertexID > 1;\n"
    "  vec2 across = right && flags.z == 0.0 ? top.zw - top.xy : vec2(0.0);\n"
    "  screen_position = low ? bottom + across : right ? top.zw : top.xy;\n"
    "  if (flags.w != 0.0) screen_position = vec2(right ? top.z : top.x, low ? top.w : top.y);\n"
    "  gl_Position = vec4(screen_position * moth_target.xy + moth_target.zw, 0.0, 1.0);\n"
    "  moth_at = texels.xy + texels.zw * vec2(right, low);\n"
    "  moth_edges = vec4(texels.xy + 0.5, texels.xy + texels.zw - 0.5);\n"
    "  moth_tint = tint;\n"
    "  moth_flags = flags.xy;\n"
    "}\n";

/* Clamping to the centres of a quad's outer texels is what keeps neighbours from bleeding in, with no padding. */
static const char fragment_head[] =
    "#version 330 core\n"
    "uniform sampler2DArray moth_texture;\n"
    "uniform vec2 moth_texel;\n"
    "in vec2 moth_at;\n"
    "flat in vec4 moth_edges, moth_tint;\n"
    "flat in vec2 moth_flags;\n"
    "out vec4 moth_color;\n"
    "vec2 moth_inside(vec2 at) { return clamp(at, moth_edges.xy, moth_edges.zw); }\n"
    "vec4 moth_sample(vec2 at) {\n"
    "  at = moth_inside(moth_flags.y == 0.0 ? floor(at) + 0.5 : at);\n"
    "  return textureLod(moth_texture, vec3(at * moth_texel, moth_flags.x), 0.0);\n"
    "}\n"
    "vec4 moth_straighten(vec4 c) { return vec4(c.a > 0.0 ? c.rgb / c.a : vec3(0.0), c.a); }\n";

static const char *const fragment_bodies[MOTH_PROGRAM_COUNT] = {
    [MOTH_PROGRAM_NEAREST] =
        "void main() {\n"
        "  moth_color = texelFetch(moth_texture, ivec3(moth_inside(moth_at), moth_flags.x), 0) * moth_tint;\n"
        "}\n",
    [MOTH_PROGRAM_MIXED] = "void main() { moth_color = moth_sample(moth_at) * moth_tint; }\n",
    [MOTH_PROGRAM_STRAIGHT] = "void main() { moth_color = moth_straighten(moth_sample(moth_at)); }\n",
    [MOTH_PROGRAM_SHARP] = "void main() {\n"
                           "  vec2 seam = floor(moth_at + 0.5);\n"
                           "  moth_color = moth_sample(seam + clamp((moth_at - seam) / fwidth(moth_at), -0.5, 0.5));\n"
                           "}\n",
};

/* What a game's shader sees: an image of its own, with straight alpha. */
static const char game_body[] =
    "in vec2 screen_position;\n"
    "vec2 image_size;\n"
    "vec4 sample_image(vec2 uv) { return moth_straighten(moth_sample(moth_edges.xy - 0.5 + uv * image_size)); }\n"
    "vec4 shade(vec2 uv, vec4 color);\n"
    "void main() {\n"
    "  image_size = moth_edges.zw - moth_edges.xy + 1.0;\n"
    "  vec2 uv = (moth_at - moth_edges.xy + 0.5) / image_size;\n"
    "  vec4 color = clamp(shade(uv, moth_straighten(moth_tint)), 0.0, 1.0);\n"
    "  moth_color = vec4(color.rgb * color.a, color.a);\n"
    "}\n"
    "#line 1\n";

static const struct {
  GLenum type;
  const char *name;
  MothUniformKind kind;
  int components;
} uniform_types[] = {
    {GL_FLOAT, "float", MOTH_UNIFORM_FLOAT, 1},          {GL_FLOAT_VEC2, "vec2", MOTH_UNIFORM_FLOAT, 2},
    {GL_FLOAT_VEC3, "vec3", MOTH_UNIFORM_FLOAT, 3},      {GL_FLOAT_VEC4, "vec4", MOTH_UNIFORM_FLOAT, 4},
    {GL_FLOAT_MAT2, "mat2", MOTH_UNIFORM_FLOAT, 4},      {GL_FLOAT_MAT3, "mat3", MOTH_UNIFORM_FLOAT, 9},
    {GL_FLOAT_MAT4, "mat4", MOTH_UNIFORM_FLOAT, 16},     {GL_INT, "int", MOTH_UNIFORM_INTEGER, 1},
    {GL_INT_VEC2, "ivec2", MOTH_UNIFORM_INTEGER, 2},     {GL_INT_VEC3, "ivec3", MOTH_UNIFORM_INTEGER, 3},
    {GL_INT_VEC4, "ivec4", MOTH_UNIFORM_INTEGER, 4},     {GL_BOOL, "bool", MOTH_UNIFORM_BOOLEAN, 1},
    {GL_SAMPLER_2D, "sampler2D", MOTH_UNIFORM_IMAGE, 1},
};

/* Drivers begin an error with "0:12(5): ", "0(12) : " or "ERROR: 0:12: ". Returns 0 for any other text. */
static long read_line_number(char **text) {
  char *start = strncmp(*text, "ERROR: ", 7) == 0 ? *text + 7 : *text, *end;
  if (start[0] != '0' || (start[1] != ':' && start[1] != '(')) return 0;
  long line = strtol(start + 2, &end, 10);
  char *message = strstr(end, ": ");
  *text = message ? message + 2 : end;
  return line;
}

static bool fail_with_log(char *log, const char *path) {
  int shown = 0;
  char *rest;
  moth_fail("%s: the shader does not compile", path);
  for (char *text = strtok_r(log, "\n", &rest); text && shown < MOST_ERRORS_SHOWN; text = strtok_r(NULL, "\n", &rest)) {
    char place[32] = "";
    long line = read_line_number(&text);
    if (strncmp(text, "warning", 7) == 0) continue;
    if (line > 0) snprintf(place, sizeof place, ":%ld", line);
    moth_fail("%s%s%s%s: %s", shown ? moth_error() : "", shown ? "\n" : "", path, place, text);
    shown++;
  }
  return false;
}

static bool attach(GLuint program, GLenum stage, const char *const *sources, int count, const char *path) {
  GLuint shader = moth_gl.CreateShader(stage);
  GLint is_compiled = 0;
  char log[LOG_SIZE] = "";
  moth_gl.ShaderSource(shader, count, sources, NULL);
  moth_gl.CompileShader(shader);
  moth_gl.GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
  if (is_compiled)
    moth_gl.AttachShader(program, shader);
  else
    moth_gl.GetShaderInfoLog(shader, sizeof log, NULL, log);
  moth_gl.DeleteShader(shader);
  return is_compiled || fail_with_log(log, path);
}

static bool link_stages(GLuint program, const char *path) {
  GLint is_linked = 0;
  char log[LOG_SIZE] = "";
  moth_gl.LinkProgram(program);
  moth_gl.GetProgramiv(program, GL_LINK_STATUS, &is_linked);
  if (is_linked) return true;
  moth_gl.GetProgramInfoLog(program, sizeof log, NULL, log);
  bool is_about_shade = strstr(log, "shade'") || strstr(log, "shade(") || strstr(log, "shade\"");
  if (is_about_shade) return moth_fail("%s: a shader must define 'vec4 shade(vec2 uv, vec4 color)'", path);
  return fail_with_log(log, path);
}

static bool build(const char *body, const char *source, const char *path, MothProgram *out) {
  const char *vertex[] = {vertex_source}, *fragment[] = {fragment_head, body, source, "\n"};
  GLuint program = moth_gl.CreateProgram();
  if (!attach(program, GL_VERTEX_SHADER, vertex, 1, path) || !attach(program, GL_FRAGMENT_SHADER, fragment, 4, path) ||
      !link_stages(program, path)) {
    moth_gl.DeleteProgram(program);
    return false;
  }
  *out = (MothProgram){program, moth_gl.GetUniformLocation(program, "moth_target"),
                       moth_gl.GetUniformLocation(program, "moth_texel")};
  return true;
}

const MothProgram *moth_program_get(MothProgramKind kind) {
  static MothProgram programs[MOTH_PROGRAM_COUNT];
  bool is_ready = programs[kind].name || build(fragment_bodies[kind], "", "the renderer's shader", &programs[kind]);
  return is_ready ? &programs[kind] : NULL;
}

/* A uniform may have an initialiser. Each element of an array has a location of its own. */
static void read_initial_values(GLuint program, const MothUniform *uniform, MothUniformValue *values) {
  for (int i = 0; i < uniform->length; i++, values += uniform->components) {
    char element[MOTH_UNIFORM_NAME_SIZE + 16];
    snprintf(element, sizeof element, "%s[%d]", uniform->name, i);
    GLint location = i == 0 ? uniform->location : moth_gl.GetUniformLocation(program, element);
    if (uniform->kind == MOTH_UNIFORM_FLOAT)
      moth_gl.GetUniformfv(program, location, &values->number);
    else
      moth_gl.GetUniformiv(program, location, &values->integer);
  }
}

static bool add_uniform(GLuint program, GLuint index, MothUniforms *uniforms) {
  MothUniform uniform = {.offset = uniforms->value_count};
  moth_gl.GetActiveUniform(program, index, sizeof uniform.name, NULL, &uniform.length, &uniform.type, uniform.name);
  if (strncmp(uniform.name, "moth_", 5) == 0 || strncmp(uniform.name, "gl_", 3) == 0) return true;
  uniform.location = moth_gl.GetUniformLocation(program, uniform.name);
  size_t length = strlen(uniform.name);
  uniform.is_array = length > 3 && strcmp(uniform.name + length - 3, "[0]") == 0;
  if (uniform.is_array) uniform.name[length - 3] = '\0';
  for (size_t i = 0; i < sizeof uniform_types / sizeof *uniform_types; i++) {
    if (uniform_types[i].type != uniform.type) continue;
    uniform.type_name = uniform_types[i].name;
    uniform.kind = uniform_types[i].kind;
    uniform.components = uniform_types[i].components;
  }
  bool is_image = uniform.kind == MOTH_UNIFORM_IMAGE;
  if (uniform.location < 0) return moth_fail("uniform '%s' is in a block, or its name is too long", uniform.name);
  if (!uniform.type_name || (is_image && uniform.length > 1))
    return moth_fail("uniform '%s' must be a float, int, bool, vec, ivec or square mat, an array of those, or one "
                     "sampler2D",
                     uniform.name);
  if (uniforms->count == MOTH_UNIFORM_LIMIT || (is_image && uniforms->image_count == MOTH_SAMPLER_LIMIT) ||
      uniform.length > (MOTH_UNIFORM_VALUE_LIMIT - uniform.offset) / uniform.components)
    return moth_fail("uniform '%s' is past a shader's limits: %d uniforms, %d numbers and %d samplers", uniform.name,
                     MOTH_UNIFORM_LIMIT, MOTH_UNIFORM_VALUE_LIMIT, MOTH_SAMPLER_LIMIT);
  if (is_image)
    uniforms->initial[uniform.offset].integer = ++uniforms->image_count;
  else
    read_initial_values(program, &uniform, &uniforms->initial[uniform.offset]);
  uniforms->value_count += uniform.components * uniform.length;
  uniforms->list[uniforms->count++] = uniform;
  return true;
}

bool moth_program_create(const char *source, const char *path, MothProgram *out, MothUniforms *uniforms) {
  if (!moth_gl.CreateProgram) return moth_fail("graphics need a running game");
  if (!build(game_body, source, path, out)) return false;
  GLint count = 0;
  moth_gl.GetProgramiv(out->name, GL_ACTIVE_UNIFORMS, &count);
  for (GLint i = 0; i < count; i++) {
    if (add_uniform(out->name, i, uniforms)) continue;
    moth_program_destroy(out);
    return moth_fail("%s: %s", path, moth_error());
  }
  return true;
}

void moth_program_destroy(MothProgram *program) {
  if (program->name) moth_gl.DeleteProgram(program->name);
  program->name = 0;
}

void moth_program_use(const MothProgram *program, const MothTexture *target, const MothTexture *texture) {
  float down = target->name ? 1 : -1; /* the window's rows count from the bottom */
  float to_clip[4] = {2.0F / target->width, down * 2 / target->height, -1, -down};
  float texel[2] = {1.0F / texture->width, 1.0F / texture->height};
  moth_gl.UseProgram(program->name);
  moth_gl.Uniform4fv(program->target_location, 1, to_clip);
  moth_gl.Uniform2fv(program->texel_location, 1, texel);
}

static void set_uniform(const MothUniform *uniform, const MothUniformValue *values) {
  PFNGLUNIFORM1FVPROC floats[] = {moth_gl.Uniform1fv, moth_gl.Uniform2fv, moth_gl.Uniform3fv, moth_gl.Uniform4fv};
  PFNGLUNIFORM1IVPROC integers[] = {moth_gl.Uniform1iv, moth_gl.Uniform2iv, moth_gl.Uniform3iv, moth_gl.Uniform4iv};
  if (uniform->type == GL_FLOAT_MAT2)
    moth_gl.UniformMatrix2fv(uniform->location, uniform->length, GL_FALSE, &values->number);
  else if (uniform->type == GL_FLOAT_MAT3)
    moth_gl.UniformMatrix3fv(uniform->location, uniform->length, GL_FALSE, &values->number);
  else if (uniform->type == GL_FLOAT_MAT4)
    moth_gl.UniformMatrix4fv(uniform->location, uniform->length, GL_FALSE, &values->number);
  else if (uniform->kind == MOTH_UNIFORM_FLOAT)
    floats[uniform->components - 1](uniform->location, uniform->length, &values->number);
  else
    integers[uniform->components - 1](uniform->location, uniform->length, &values->integer);
}

void moth_program_set_uniforms(const MothUniforms *uniforms, const MothUniformValue *values,
                               const MothTexture *const *images) {
  for (int i = 0; i < uniforms->count; i++) set_uniform(&uniforms->list[i], values + uniforms->list[i].offset);
  for (int i = 0; i < uniforms->image_count; i++) {
    moth_gl.ActiveTexture(GL_TEXTURE1 + i);
    moth_gl.BindTexture(GL_TEXTURE_2D, images[i] ? images[i]->name : 0);
  }
  moth_gl.ActiveTexture(GL_TEXTURE0);
}
