/* The sound device and its voices. Commands go in and nothing comes back, so that a game cannot come to depend on
 * the device's timing. SDL_mixer decodes and streams; voices are mixed here, for pitch and for fades without steps. */
#ifndef MOTH_AUDIO_MIXER_H
#define MOTH_AUDIO_MIXER_H
#include <stdbool.h>

#include "audio/track.h"

/* Voice 0 plays music and the rest play sounds. Group 0 scales all the others. */
enum { MOTH_MIXER_RATE = 44100, MOTH_MIXER_MUSIC_VOICE = 0, MOTH_MIXER_LAST_VOICE = 64, MOTH_MIXER_LAST_GROUP = 7 };

typedef struct {
  int group;
  double volume, pan, pitch;
  double position, fade; /* seconds */
  bool is_looping;
} MothPlayback;

/* Once open it lasts as long as the process. Headless, or after a warning when there is no device, it opens without
 * one: files still load, and nothing plays. Every other call is harmless before this one. */
bool moth_mixer_open(bool is_headless);
/* Replaces what the voice was playing. `track` stays where it is until moth_mixer_forget. */
void moth_mixer_play(int voice, const MothTrack *track, MothPlayback playback);
void moth_mixer_stop(int voice, double fade);
void moth_mixer_set_paused(int voice, bool is_paused);
void moth_mixer_set_volume(int voice, double volume, double fade);
void moth_mixer_set_pan_and_pitch(int voice, double pan, double pitch);
void moth_mixer_set_group_volume(int group, double volume, double fade);
/* Ends at once every voice that plays `track`. */
void moth_mixer_forget(const MothTrack *track);
/* Ends every voice, and puts every group back to full volume. */
void moth_mixer_reset(void);
#endif
