/* Checks audio files before SDL_mixer sees them: it plays a cut file as far as it goes, takes an unknown one for a
 * tracker module, and decodes without any limit. */
#ifndef MOTH_AUDIO_FORMATS_H
#define MOTH_AUDIO_FORMATS_H
#include <stdbool.h>

#include "base/bytes.h"

typedef enum { MOTH_AUDIO_WAV, MOTH_AUDIO_OGG, MOTH_AUDIO_MP3, MOTH_AUDIO_FLAC } MothAudioFormat;

typedef struct {
  MothAudioFormat format;
  double wav_duration; /* the other formats' decoders can tell theirs without decoding */
} MothAudioFacts;

/* Also drops a WAV's optional chunks, in place: a sampler's loop points would make it play for ever. */
bool moth_audio_inspect(MothBytes *file, MothAudioFacts *out);
#endif
