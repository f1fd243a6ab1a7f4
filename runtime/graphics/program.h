/* GLSL programs: the renderer's own, and those made around a game's `shade` function. */
#ifndef MOTH_GRAPHICS_PROGRAM_H
#define MOTH_GRAPHICS_PROGRAM_H
#include "graphics/device.h"

enum { MOTH_UNIFORM_LIMIT = 64, MOTH_UNIFORM_NAME_SIZE = 64, MOTH_UNIFORM_VALUE_LIMIT = 1024, MOTH_SAMPLER_LIMIT = 8 };

typedef enum {
  MOTH_PROGRAM_NEAREST,  /* the cheapest: for batches in which nothing is linear */
  MOTH_PROGRAM_MIXED,    /* filters as each quad says */
  MOTH_PROGRAM_STRAIGHT, /* writes straight alpha */
  MOTH_PROGRAM_SHARP,    /* enlarges by any factor into even, crisp pixels */
  MOTH_PROGRAM_COUNT,
} MothProgramKind;

typedef enum { MOTH_UNIFORM_FLOAT, MOTH_UNIFORM_INTEGER, MOTH_UNIFORM_BOOLEAN, MOTH_UNIFORM_IMAGE } MothUniformKind;

/* An image's value is its texture unit. */
typedef union {
  float number;
  int32_t integer;
} MothUniformValue;

typedef struct {
  char name[MOTH_UNIFORM_NAME_SIZE];
  const char *type_name;
  MothUniformKind kind;
  int components, length; /* 3 and 8 for vec3[8] */
  bool is_array;
  int offset; /* of its first value, among the program's */
  int location;
  unsigned type;
} MothUniform;

typedef struct {
  unsigned name;
  int target_location, texel_location;
} MothProgram;

/* What a game's program lets it set. */
typedef struct {
  int count, value_count, image_count;
  MothUniform list[MOTH_UNIFORM_LIMIT];
  MothUniformValue initial[MOTH_UNIFORM_VALUE_LIMIT];
} MothUniforms;

/* Compiles it on first use. NULL if the driver refuses. */
const MothProgram *moth_program_get(MothProgramKind kind);
/* Errors read "path:line: message". `uniforms` must start as zeroes. */
bool moth_program_create(const char *source, const char *path, MothProgram *out, MothUniforms *uniforms);
void moth_program_destroy(MothProgram *program);

void moth_program_use(const MothProgram *program, const MothTexture *target, const MothTexture *texture);
/* For the program in use. `images` has a plain texture, or NULL, for each of its samplers. */
void moth_program_set_uniforms(const MothUniforms *uniforms, const MothUniformValue *values,
                               const MothTexture *const *images);
#endif
