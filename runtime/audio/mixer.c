#include "audio/mixer.h"

#include <SDL.h>
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/geometry.h"
#include "platform/libraries.h"

/* Gains glide across a block, so that no stop, pause or change of volume clicks. */
enum { BUFFER_FRAMES = 512, BLOCK_FRAMES = 64 };

typedef struct {
  double value, target, speed; /* `speed` is for each frame */
} Ramp;

typedef struct {
  const MothTrack *track; /* NULL while the voice is free */
  Ramp volume, fade;
  double pan, pitch, frame;
  int group;
  float gains[2]; /* left and right, as the last block ended */
  bool has_begun, is_looping, is_paused;
} Voice;

static bool is_open, is_audible;
/* Guards all below. SDL_mixer holds its own lock around `mix`, so the main thread never calls it while holding this. */
static SDL_mutex *mutex;
static Voice voices[MOTH_MIXER_LAST_VOICE + 1];
static Ramp attenuations[MOTH_MIXER_LAST_GROUP + 1]; /* one minus each group's volume, so that zeroes are the default */

static void lock(void) {
  if (mutex) SDL_LockMutex(mutex);
}

static void unlock(void) {
  if (mutex) SDL_UnlockMutex(mutex);
}

static void aim(Ramp *ramp, double target, double seconds) {
  ramp->target = target;
  ramp->speed = fabs(target - ramp->value) / moth_max(seconds * MOTH_MIXER_RATE, 1);
  if (seconds == 0) ramp->value = target;
}

static void advance(Ramp *ramp, int frames) {
  double reach = ramp->speed * frames;
  ramp->value = moth_clamp(ramp->target, ramp->value - reach, ramp->value + reach);
}

/* Returns false past the end of the sound. */
static bool read_frame(Voice *voice, float out[2]) {
  size_t count = voice->track->frame_count;
  if (voice->frame >= (double)count) {
    if (!voice->is_looping) return false;
    voice->frame = fmod(voice->frame, (double)count);
  }
  size_t index = (size_t)voice->frame, next = index + 1;
  if (next == count) next = voice->is_looping ? 0 : index;
  float part = (float)(voice->frame - (double)index);
  const int16_t *a = voice->track->samples + 2 * index, *b = voice->track->samples + 2 * next;
  for (int side = 0; side < 2; side++) out[side] = (float)a[side] + (float)(b[side] - a[side]) * part;
  voice->frame += voice->pitch;
  return true;
}

/* Adds a block of the voice to `sum`. `music` is what SDL_mixer has decoded for it. Returns whether it goes on. */
static bool mix_voice(Voice *voice, const int16_t *music, float *sum, int frames) {
  bool has_faded = voice->fade.target == 0 && voice->fade.value == 0;
  if (voice->is_paused && voice->gains[0] == 0 && voice->gains[1] == 0) return voice->fade.target > 0;
  advance(&voice->volume, frames);
  advance(&voice->fade, frames);
  double gain = voice->volume.value * voice->fade.value * (1 - attenuations[0].value);
  gain *= voice->is_paused ? 0 : 1 - attenuations[voice->group].value;
  float gains[2] = {(float)(gain * moth_min(1, 1 - voice->pan)), (float)(gain * moth_min(1, 1 + voice->pan))};
  if (!voice->has_begun) memcpy(voice->gains, gains, sizeof gains);
  voice->has_begun = true;
  for (int i = 0; i < frames; i++, music += 2, sum += 2) {
    float frame[2] = {music[0], music[1]}, part = (float)(i + 1) / (float)frames;
    if (voice->track->samples && !read_frame(voice, frame)) return false;
    for (int side = 0; side < 2; side++)
      sum[side] += frame[side] * (voice->gains[side] + (gains[side] - voice->gains[side]) * part);
  }
  memcpy(voice->gains, gains, sizeof gains);
  return !has_faded;
}

static void mix_block(int16_t *stream, int frames) {
  float sum[2 * BLOCK_FRAMES] = {0};
  for (int group = 0; group <= MOTH_MIXER_LAST_GROUP; group++) advance(&attenuations[group], frames);
  for (int i = 0; i <= MOTH_MIXER_LAST_VOICE; i++) {
    if (!voices[i].track || mix_voice(&voices[i], stream, sum, frames)) continue;
    voices[i].track = NULL;
    if (i == MOTH_MIXER_MUSIC_VOICE) moth_mix.PauseMusic(); /* which only sets a flag, and spares the decoding */
  }
  for (int i = 0; i < 2 * frames; i++) stream[i] = (int16_t)lrint(moth_clamp(sum[i], INT16_MIN, INT16_MAX));
}

/* On the device's thread, after SDL_mixer has put the music in `bytes`. */
static void mix(void *unused, Uint8 *bytes, int size) {
  (void)unused;
  int16_t *stream = (int16_t *)bytes;
  int frames = size / (2 * (int)sizeof *stream);
  lock();
  for (int done = 0; done < frames; done += BLOCK_FRAMES)
    mix_block(stream + (ptrdiff_t)2 * done, SDL_min(frames - done, BLOCK_FRAMES));
  unlock();
}

static void ignore_alsa_error(const char *file, int line, const char *function, int code, const char *format, ...) {
  (void)file, (void)line, (void)function, (void)code, (void)format;
}

/* With no sound card, ALSA prints eight lines of its own ahead of the one that explains. SDL is what links it. */
static void hush_alsa(void) {
  int (*set_handler)(__typeof__(ignore_alsa_error) *) = dlsym(RTLD_DEFAULT, "snd_lib_error_set_handler");
  if (set_handler) set_handler(ignore_alsa_error);
}

/* SDL converts to what the device wants, so a track decodes the same on any machine. */
static bool open_device(void) {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return moth_fail("%s", SDL_GetError());
  if (moth_mix.OpenAudioDevice(MOTH_MIXER_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) == 0) return true;
  moth_fail("%s", SDL_GetError());
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  return false;
}

bool moth_mixer_open(bool is_headless) {
  if (is_open) return true;
  if (!moth_mix_open()) return false;
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (!mutex) mutex = SDL_CreateMutex();
  if (!mutex) return moth_fail("not enough memory");
  const char *driver = SDL_getenv("SDL_AUDIODRIVER");
  if (!is_headless || (driver && strcmp(driver, "disk") == 0)) {
    hush_alsa();
    is_open = is_audible = open_device();
    if (is_audible) {
      moth_mix.SetPostMix(mix, NULL);
      return true;
    }
    fprintf(stderr, "moth: there is no sound device, so the game will be silent (%s)\n", moth_error());
  }
  /* SDL_mixer decodes nothing until some device is open. */
  SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
  is_open = open_device();
  return is_open || moth_fail("cannot start audio (%s)", moth_error());
}

void moth_mixer_play(int voice, const MothTrack *track, MothPlayback playback) {
  if (!is_audible) return;
  if (track->music) moth_mix.HaltMusic();
  Voice fresh = {.track = track,
                 .group = playback.group,
                 .pan = playback.pan,
                 .pitch = playback.pitch,
                 .frame = playback.position * MOTH_MIXER_RATE,
                 .is_looping = playback.is_looping};
  aim(&fresh.volume, playback.volume, 0);
  aim(&fresh.fade, 1, playback.fade);
  lock();
  voices[voice] = fresh;
  unlock();
  if (track->music) moth_mix.FadeInMusicPos(track->music, playback.is_looping ? -1 : 1, 0, playback.position);
}

void moth_mixer_stop(int voice, double fade) {
  lock();
  aim(&voices[voice].fade, 0, fade);
  unlock();
}

void moth_mixer_set_paused(int voice, bool is_paused) {
  lock();
  voices[voice].is_paused = is_paused;
  unlock();
  if (is_audible && voice == MOTH_MIXER_MUSIC_VOICE) (is_paused ? moth_mix.PauseMusic : moth_mix.ResumeMusic)();
}

void moth_mixer_set_volume(int voice, double volume, double fade) {
  lock();
  aim(&voices[voice].volume, volume, fade);
  unlock();
}

void moth_mixer_set_pan_and_pitch(int voice, double pan, double pitch) {
  lock();
  voices[voice].pan = pan;
  voices[voice].pitch = pitch;
  unlock();
}

void moth_mixer_set_group_volume(int group, double volume, double fade) {
  lock();
  aim(&attenuations[group], 1 - volume, fade);
  unlock();
}

void moth_mixer_forget(const MothTrack *track) {
  lock();
  for (int i = 0; i <= MOTH_MIXER_LAST_VOICE; i++)
    if (voices[i].track == track) voices[i].track = NULL;
  unlock();
}

void moth_mixer_reset(void) {
  if (is_audible) moth_mix.HaltMusic();
  lock();
  memset(voices, 0, sizeof voices);
  memset(attenuations, 0, sizeof attenuations);
  unlock();
}
