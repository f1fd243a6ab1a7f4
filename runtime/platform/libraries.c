#include "platform/libraries.h"

#include "base/error.h"

struct MothImg moth_img;
struct MothMix moth_mix;
struct MothTtf moth_ttf;

static bool find(void *library, const char *name, void *member) {
  void *function = library ? SDL_LoadFunction(library, name) : NULL;
  SDL_memcpy(member, &function, sizeof function);
  return function || moth_fail("%s", SDL_GetError());
}

#define FIND_IMG(name) &&find(library, "IMG_" #name, &moth_img.name)
#define FIND_MIX(name) &&find(library, "Mix_" #name, &moth_mix.name)
#define FIND_TTF(name) &&find(library, "TTF_" #name, &moth_ttf.name)

bool moth_img_open(void) {
  static bool is_open;
  void *library = is_open ? NULL : SDL_LoadObject("libSDL2_image-2.0.so.0");
  return is_open = is_open || (true MOTH_IMG_FUNCTIONS(FIND_IMG));
}

bool moth_mix_open(void) {
  static bool is_open;
  void *library = is_open ? NULL : SDL_LoadObject("libSDL2_mixer-2.0.so.0");
  return is_open = is_open || (true MOTH_MIX_FUNCTIONS(FIND_MIX));
}

bool moth_ttf_open(void) {
  static bool is_open;
  void *library = is_open ? NULL : SDL_LoadObject("libSDL2_ttf-2.0.so.0");
  return is_open = is_open || (true MOTH_TTF_FUNCTIONS(FIND_TTF));
}
