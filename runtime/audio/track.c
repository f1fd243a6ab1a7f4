#include "audio/track.h"

#include <SDL.h>

#include "audio/formats.h"
#include "audio/mixer.h"
#include "base/error.h"
#include "base/memory.h"
#include "platform/files.h"
#include "platform/libraries.h"

static bool fail_decoding(void) {
  return moth_fail("the audio cannot be read (%s)", *SDL_GetError() ? SDL_GetError() : "the file is damaged");
}

static SDL_RWops *open_stream(const MothBytes *file) {
  SDL_ClearError();
  return SDL_RWFromConstMem(file->data, (int)file->size);
}

static bool open_music(MothTrack *track) {
  track->music = moth_mix.LoadMUS_RW(open_stream(&track->file), SDL_TRUE);
  if (!track->music) return fail_decoding();
  track->duration = moth_mix.MusicDuration(track->music);
  return true;
}

static bool decode_sound(MothTrack *track) {
  if (track->duration > MOTH_SOUND_SECONDS_LIMIT || track->file.size > MOTH_SOUND_FILE_LIMIT)
    return moth_fail("a sound is limited to %d seconds and %d MB; load it as music", MOTH_SOUND_SECONDS_LIMIT,
                     MOTH_SOUND_FILE_LIMIT >> 20);
  moth_mix.FreeMusic(track->music);
  track->music = NULL;
  Mix_Chunk *chunk = moth_mix.LoadWAV_RW(open_stream(&track->file), SDL_TRUE);
  if (!chunk) return fail_decoding();
  moth_free(track->file.data);
  size_t frame_count = chunk->alen / (2 * sizeof(int16_t));
  *track = (MothTrack){.duration = (double)frame_count / MOTH_MIXER_RATE,
                       .samples = (const int16_t *)chunk->abuf,
                       .frame_count = frame_count,
                       .chunk = chunk};
  return true;
}

static bool check_not_empty(const MothTrack *track) {
  return track->duration > 0 || moth_fail("the file holds no audio");
}

static bool decode(MothTrack *track, bool is_music) {
  MothAudioFacts facts = {0};
  if (!moth_audio_inspect(&track->file, &facts)) return false;
  track->duration = facts.wav_duration;
  /* A compressed sound is opened as music first, to learn its length without decoding it. */
  bool is_wav = facts.format == MOTH_AUDIO_WAV;
  if ((is_wav && !check_not_empty(track)) || ((is_music || !is_wav) && !open_music(track))) return false;
  return check_not_empty(track) && (is_music || (decode_sound(track) && check_not_empty(track)));
}

bool moth_track_load(const char *path, bool is_music, MothTrack *out) {
  MothTrack track = {0};
  if (!moth_files_read(path, &track.file)) return false;
  if (!decode(&track, is_music)) {
    moth_track_destroy(&track);
    return moth_fail("%s: %s", path, moth_error());
  }
  *out = track;
  return true;
}

void moth_track_destroy(MothTrack *track) {
  moth_mixer_forget(track);
  if (track->music) moth_mix.FreeMusic(track->music);
  if (track->chunk) moth_mix.FreeChunk(track->chunk);
  moth_free(track->file.data);
  *track = (MothTrack){0};
}
