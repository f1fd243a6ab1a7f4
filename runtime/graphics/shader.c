#include "graphics/shader.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "platform/files.h"

typedef struct {
  unsigned references;
  MothBytes source;
  MothProgram program;
  MothUniforms uniforms;
} Compiled;

struct MothShader {
  unsigned references;
  Compiled *compiled;
  MothImage *images[MOTH_SAMPLER_LIMIT];
  MothUniformValue values[];
};

static void release_compiled(Compiled *compiled) {
  if (--compiled->references > 0) return;
  moth_program_destroy(&compiled->program);
  moth_free(compiled->source.data);
  moth_free(compiled);
}

static MothShader *create(Compiled *compiled, const MothUniformValue *values) {
  size_t size = compiled->uniforms.value_count * sizeof *values;
  MothShader *shader = moth_allocate(1, sizeof *shader + size);
  if (!shader) return NULL;
  shader->references = 1;
  shader->compiled = compiled;
  compiled->references++;
  memcpy(shader->values, values, size);
  return shader;
}

/* Blanks the byte order mark and comments, whose accents some drivers refuse. Line numbers stay as they are. */
static void blank_comments(char *text) {
  if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) memset(text, ' ', 3);
  while ((text = strchr(text, '/'))) {
    const char *end = text[1] == '/' ? text + strcspn(text, "\r\n") : text[1] == '*' ? strstr(text + 2, "*/") : NULL;
    if (end && text[1] == '*') end += 2;
    if (!end) text++;
    for (; end && text < end; text++)
      if (*text != '\n') *text = ' ';
  }
}

static bool compile(Compiled *compiled, const char *path) {
  if (!moth_files_read(path, &compiled->source)) return false;
  char *text = (char *)compiled->source.data;
  if (compiled->source.size > MOTH_SHADER_SIZE_LIMIT)
    return moth_fail("%s: a shader is limited to %d KiB", path, MOTH_SHADER_SIZE_LIMIT >> 10);
  if (strlen(text) != compiled->source.size) return moth_fail("%s: a shader must be UTF-8 text", path);
  blank_comments(text);
  return moth_program_create(text, path, &compiled->program, &compiled->uniforms);
}

MothShader *moth_shader_load(const char *path) {
  Compiled *compiled = moth_allocate(1, sizeof *compiled);
  if (!compiled) return NULL;
  compiled->references = 1;
  MothShader *shader = compile(compiled, path) ? create(compiled, compiled->uniforms.initial) : NULL;
  release_compiled(compiled);
  return shader;
}

MothShader *moth_shader_retain(MothShader *shader) {
  if (shader) shader->references++;
  return shader;
}

void moth_shader_release(MothShader *shader) {
  if (!shader || --shader->references > 0) return;
  for (int i = 0; i < MOTH_SAMPLER_LIMIT; i++) moth_image_release(shader->images[i]);
  release_compiled(shader->compiled);
  moth_free(shader);
}

const MothUniforms *moth_shader_get_uniforms(const MothShader *shader) {
  return &shader->compiled->uniforms;
}

const MothUniform *moth_shader_find_uniform(const MothShader *shader, const char *name) {
  const MothUniforms *uniforms = &shader->compiled->uniforms;
  for (int i = 0; i < uniforms->count; i++)
    if (strcmp(uniforms->list[i].name, name) == 0) return &uniforms->list[i];
  return NULL;
}

bool moth_shader_declares(const MothShader *shader, const char *name) {
  static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  int words = -1; /* since "uniform"; the first is the type */
  for (const char *text = (const char *)shader->compiled->source.data; *text;) {
    size_t length = strspn(text, letters);
    if (*text == ';') words = -1;
    if (length > 0 && words >= 0 && ++words > 1 && length == strlen(name) && memcmp(text, name, length) == 0)
      return true;
    if (length == 7 && memcmp(text, "uniform", 7) == 0) words = 0;
    text += length > 0 ? length : 1;
  }
  return false;
}

static bool make_private(MothShader **shader) {
  MothShader *shared = *shader;
  if (shared->references == 1) return true;
  MothShader *copy = create(shared->compiled, shared->values);
  if (!copy) return false;
  for (int i = 0; i < MOTH_SAMPLER_LIMIT; i++)
    if (shared->images[i]) copy->images[i] = moth_image_retain(shared->images[i]);
  shared->references--;
  *shader = copy;
  return true;
}

bool moth_shader_set_values(MothShader **shader, const MothUniform *uniform, const MothUniformValue *values,
                            int count) {
  size_t size = count * sizeof *values;
  if (memcmp((*shader)->values + uniform->offset, values, size) == 0) return true;
  if (!make_private(shader)) return false;
  memcpy((*shader)->values + uniform->offset, values, size);
  return true;
}

bool moth_shader_set_image(MothShader **shader, const MothUniform *uniform, MothImage *image) {
  int slot = (*shader)->values[uniform->offset].integer - 1;
  if ((*shader)->images[slot] == image) return true;
  /* Copied now, so that a lack of memory is reported at the call that caused it. */
  if (!moth_image_update_copy(image) || !make_private(shader)) return false;
  moth_image_release((*shader)->images[slot]);
  (*shader)->images[slot] = moth_image_retain(image);
  return true;
}

bool moth_shader_prepare(const MothShader *shader) {
  for (int i = 0; i < shader->compiled->uniforms.image_count; i++)
    if (shader->images[i] && !moth_image_update_copy(shader->images[i])) return false;
  return true;
}

void moth_shader_use(const MothShader *shader, const MothTexture *target, const MothTexture *texture) {
  const MothTexture *images[MOTH_SAMPLER_LIMIT];
  for (int i = 0; i < MOTH_SAMPLER_LIMIT; i++) images[i] = shader->images[i] ? shader->images[i]->copy : NULL;
  moth_program_use(&shader->compiled->program, target, texture);
  moth_program_set_uniforms(&shader->compiled->uniforms, shader->values, images);
}
