/* SDL_image, SDL_mixer and SDL_ttf, opened when they are first needed. Between them they bring in some thirty
 * libraries, which would add a tenth to the time before any game's first picture. */
#ifndef MOTH_PLATFORM_LIBRARIES_H
#define MOTH_PLATFORM_LIBRARIES_H
#include <SDL_image.h>
#include <SDL_mixer.h>
#include <SDL_ttf.h>
#include <stdbool.h>

#define MOTH_IMG_FUNCTIONS(X) X(LoadBMP_RW) X(LoadJPG_RW) X(LoadPCX_RW)
/* clang-format off */
#define MOTH_MIX_FUNCTIONS(X) \
  X(FadeInMusicPos) X(FreeChunk) X(FreeMusic) X(HaltMusic) X(LoadMUS_RW) X(LoadWAV_RW) X(MusicDuration) \
  X(OpenAudioDevice) X(PauseMusic) X(ResumeMusic) X(SetPostMix)
#define MOTH_TTF_FUNCTIONS(X) \
  X(CloseFont) X(FontAscent) X(FontHeight) X(FontLineSkip) X(GetFontKerningSizeGlyphs32) X(GlyphIsProvided32) \
  X(GlyphMetrics32) X(Init) X(OpenFontRW) X(RenderGlyph32_Blended) X(RenderGlyph32_Solid) X(SetFontHinting) X(WasInit)
/* clang-format on */

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a member's name */
#define MOTH_IMG_MEMBER(name) __typeof__(IMG_##name) *name;
#define MOTH_MIX_MEMBER(name) __typeof__(Mix_##name) *name;
#define MOTH_TTF_MEMBER(name) __typeof__(TTF_##name) *name;
/* NOLINTEND(bugprone-macro-parentheses) */

extern struct MothImg { MOTH_IMG_FUNCTIONS(MOTH_IMG_MEMBER) } moth_img;

extern struct MothMix { MOTH_MIX_FUNCTIONS(MOTH_MIX_MEMBER) } moth_mix;

extern struct MothTtf { MOTH_TTF_FUNCTIONS(MOTH_TTF_MEMBER) } moth_ttf;

/* Each fills its table of functions, unless it has already. */
bool moth_img_open(void);
bool moth_mix_open(void);
bool moth_ttf_open(void);
#endif
