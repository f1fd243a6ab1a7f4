/* The contents of an audio file: a sound, decoded whole, or music, decoded as it plays. */
#ifndef MOTH_AUDIO_TRACK_H
#define MOTH_AUDIO_TRACK_H
#include <stdbool.h>

#include "base/bytes.h"

enum { MOTH_SOUND_SECONDS_LIMIT = 180, MOTH_SOUND_FILE_LIMIT = 64 << 20 };

/* All zeroes is "no track". */
typedef struct {
  double duration;        /* in seconds, the same on any device */
  const int16_t *samples; /* of a sound: left and right in turn, at MOTH_MIXER_RATE */
  size_t frame_count;
  void *chunk, *music; /* SDL_mixer's; one of the two is set */
  MothBytes file;      /* that music is read from */
} MothTrack;

/* From a resolved path in the game. The mixer must be open. A failure's message begins with the path. */
bool moth_track_load(const char *path, bool is_music, MothTrack *out);
/* Silences the voices that play it. Accepts all zeroes. */
void moth_track_destroy(MothTrack *track);
#endif
