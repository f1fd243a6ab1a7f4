/* SDL_image and SDL_mixer, opened when they are first needed. Between them they bring in over twenty libraries for
 * their codecs, which would add a tenth to the time before any game's first picture. */
#ifndef MOTH_PLATFORM_LIBRARIES_H
#define MOTH_PLATFORM_LIBRARIES_H
#include <SDL_image.h>
#include <SDL_mixer.h>
#include <stdbool.h>

#define MOTH_IMG_FUNCTIONS(X) X(LoadBMP_RW) X(LoadJPG_RW) X(LoadPCX_RW)
/* clang-format off */
#define MOTH_MIX_FUNCTIONS(X) \
  X(FadeInMusicPos) X(FreeChunk) X(FreeMusic) X(HaltMusic) X(LoadMUS_RW) X(LoadWAV_RW) X(MusicDuration) \
  X(OpenAudioDevice) X(PauseMusic) X(ResumeMusic) X(SetPostMix)
/* clang-format on */

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a member's name */
#define MOTH_IMG_MEMBER(name) __typeof__(IMG_##name) *name;
#define MOTH_MIX_MEMBER(name) __typeof__(Mix_##name) *name;
/* NOLINTEND(bugprone-macro-parentheses) */

extern struct MothImg { MOTH_IMG_FUNCTIONS(MOTH_IMG_MEMBER) } moth_img;

extern struct MothMix { MOTH_MIX_FUNCTIONS(MOTH_MIX_MEMBER) } moth_mix;

/* Each fills its table of functions, unless it has already. */
bool moth_img_open(void);
bool moth_mix_open(void);
#endif
