/* moth.native.mixer: audio files and the device's voices, beneath moth.audio. */
#include "audio/mixer.h"

#include "support/arguments.h"
#include "support/module.h"
#include "support/object.h"

static void destroy(void *payload) {
  moth_track_destroy(payload);
}

static const luaL_Reg no_methods[] = {{NULL, NULL}};
static const BindType track_type = {"moth.native.Track", sizeof(MothTrack), 0, no_methods, destroy};

static int check_voice(lua_State *L) {
  return (int)bind_check_integer(L, 1, "voice", 0, MOTH_MIXER_LAST_VOICE);
}

static int check_group(lua_State *L, int index) {
  return (int)bind_check_integer(L, index, "group", 0, MOTH_MIXER_LAST_GROUP);
}

static double check_volume(lua_State *L, int index) {
  return bind_check_range(L, index, "volume", 0, 1);
}

static double check_seconds(lua_State *L, int index) {
  return bind_check_range(L, index, "seconds", 0, INFINITY);
}

static int load(lua_State *L) {
  char path[MOTH_PATH_SIZE];
  bind_check_path(L, 1, "path", path);
  bool is_music = lua_toboolean(L, 2), is_headless = lua_toboolean(L, 3);
  MothTrack *track = bind_new_object(L, &track_type);
  bind_require(L, moth_mixer_open(is_headless) && moth_track_load(path, is_music, track));
  lua_pushnumber(L, track->duration);
  bind_account(L, track->file.size + track->frame_count * 2 * sizeof *track->samples);
  return 2;
}

static int play(lua_State *L) {
  int voice = check_voice(L);
  const MothTrack *track = bind_check_object(L, 2, "track", &track_type);
  if ((voice == MOTH_MIXER_MUSIC_VOICE) != (track->music != NULL))
    bind_raise_argument(L, 1, "voice", "voice 0 is for music, and the others for sounds");
  moth_mixer_play(voice, track,
                  (MothPlayback){.group = check_group(L, 3),
                                 .volume = check_volume(L, 4),
                                 .pan = bind_check_range(L, 5, "pan", -1, 1),
                                 .pitch = bind_check_range(L, 6, "pitch", 0, 16),
                                 .position = bind_check_range(L, 7, "position", 0, track->duration),
                                 .fade = check_seconds(L, 8),
                                 .is_looping = lua_toboolean(L, 9)});
  return 0;
}

static int stop(lua_State *L) {
  moth_mixer_stop(check_voice(L), check_seconds(L, 2));
  return 0;
}

static int set_paused(lua_State *L) {
  moth_mixer_set_paused(check_voice(L), lua_toboolean(L, 2));
  return 0;
}

static int set_volume(lua_State *L) {
  moth_mixer_set_volume(check_voice(L), check_volume(L, 2), check_seconds(L, 3));
  return 0;
}

static int set_pan_and_pitch(lua_State *L) {
  moth_mixer_set_pan_and_pitch(check_voice(L), bind_check_range(L, 2, "pan", -1, 1),
                               bind_check_range(L, 3, "pitch", 0, 16));
  return 0;
}

static int set_group_volume(lua_State *L) {
  moth_mixer_set_group_volume(check_group(L, 1), check_volume(L, 2), check_seconds(L, 3));
  return 0;
}

static int reset(lua_State *L) {
  (void)L;
  moth_mixer_reset();
  return 0;
}

static const luaL_Reg functions[] = {{"load", load},
                                     {"play", play},
                                     {"stop", stop},
                                     {"set_paused", set_paused},
                                     {"set_volume", set_volume},
                                     {"set_pan_and_pitch", set_pan_and_pitch},
                                     {"set_group_volume", set_group_volume},
                                     {"reset", reset},
                                     {NULL, NULL}};

BIND_MODULE(native_mixer) {
  return bind_new_module(L, functions);
}
