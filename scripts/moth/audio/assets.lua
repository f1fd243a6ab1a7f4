-- Sounds and music: loading, caching and hot reload.
local arguments = require "moth.audio.arguments"
local check = require "moth.support.check"
local files = require "moth.files"
local mixer = require "moth.native.mixer"
local output = require "moth.audio.output"
local state = require "moth.game.state"
local voice = require "moth.audio.voice"
local watch = require("moth.native.assets").watch

---What a moth.Sound or a moth.Music holds.
---@class moth.internal.AudioAsset
---@field path string
---@field is_music boolean
---@field track moth.native.Track
---@field duration number
---@field is_released? boolean

---@class moth.MusicOptions
---@field volume? number From 0 to 1, the default.
---@field pan? number From -1, left, to 1, right.
---@field loop? boolean True by default.
---@field fade? number Seconds to fade in. If other music is playing, it fades out in the first half of them.
---@field position? number Seconds into the file to start at.
---@field group? moth.AudioGroup "music" by default.

---@class moth.SoundOptions
---@field volume? number From 0 to 1, the default.
---@field pan? number From -1, left, to 1, right.
---@field pitch? number 2 is twice as fast and an octave higher.
---@field loop? boolean False by default.
---@field fade? number Seconds to fade in.
---@field position? number Seconds into the file to start at.
---@field group? moth.AudioGroup "effects" by default.

local MUSIC_OPTIONS = check.new_set "volume pan loop fade position group"
local SOUND_OPTIONS = check.new_set "volume pan pitch loop fade position group"

---A file decoded whole, which can play many times at once.
---@class moth.Sound
local Sound = {}
local sound_metatable = { __index = Sound, __name = "moth.Sound" }

---A file decoded as it plays. One plays at a time.
---@class moth.Music
local Music = {}
local music_metatable = { __index = Music, __name = "moth.Music" }

local sounds, musics = setmetatable({}, { __mode = "v" }), setmetatable({}, { __mode = "v" })

---@param self any
---@param metatable table
---@return moth.internal.AudioAsset
local function check_self(self, metatable)
  check.instance(self, "self", metatable)
  arguments.check_running()
  if self.is_released then
    check.argument("self", ("the %s has been released"):format(metatable.__name))
  end
  return self
end

---@param asset any
---@param metatable table
local function release(asset, metatable)
  if not check.instance(asset, "self", metatable).is_released and state.is_open then
    local cache = asset.is_music and musics or sounds
    output.each(asset, output.stop, 0)
    asset.track:release()
    asset.is_released, cache[asset.path] = true, nil
  end
end

---Starts a new voice, over any that are playing already.
---@param options? moth.SoundOptions
---@return moth.Voice
function Sound:play(options)
  local playback = voice.new(check_self(self, sound_metatable), check.options(options, SOUND_OPTIONS))
  output.play_sound(playback)
  return playback --[[@as moth.Voice]]
end

---Stops all its voices.
---@param fade? number Seconds to fade out first.
function Sound:stop(fade)
  output.each(check_self(self, sound_metatable), output.stop, arguments.seconds(fade, "fade"))
end

---Whether any of its voices is playing, by the game's clock.
---@return boolean
function Sound:is_playing()
  return output.each(check_self(self, sound_metatable), output.is_playing)
end

---@return number seconds
function Sound:get_duration()
  return check_self(self, sound_metatable).duration
end

---Stops it and frees it now, instead of when it is collected.
function Sound:release()
  release(self, sound_metatable)
end

---Plays it in place of any other music. If it is the current music already, it carries on with the new options,
---unless they hold a `position`.
---@param options? moth.MusicOptions
---@return moth.Voice
function Music:play(options)
  local asset = check_self(self, music_metatable)
  options = check.options(options, MUSIC_OPTIONS)
  local playback, current = voice.new(asset, options), output.get_music()
  if current and current.asset == asset and not options.position then
    output.carry_on(current, playback)
    return current --[[@as moth.Voice]]
  end
  output.play_music(playback)
  return playback --[[@as moth.Voice]]
end

---Does nothing if other music has taken its place.
---@param fade? number Seconds to fade out first.
function Music:stop(fade)
  output.each(check_self(self, music_metatable), output.stop, arguments.seconds(fade, "fade"))
end

---False while paused and after the end, by the game's clock.
---@return boolean
function Music:is_playing()
  return output.each(check_self(self, music_metatable), output.is_playing)
end

---@return number seconds
function Music:get_duration()
  return check_self(self, music_metatable).duration
end

---Stops it and frees it now, instead of when it is collected.
function Music:release()
  release(self, music_metatable)
end

sound_metatable.__close, music_metatable.__close = Sound.release, Music.release

---@param asset moth.internal.AudioAsset
local function reload(asset)
  if not asset.is_released then
    output.replace(asset, mixer.load(asset.path, asset.is_music, state.options.headless))
  end
end

local assets = {}

---@param path string
---@param is_music boolean
---@return any asset
function assets.load(path, is_music)
  path = files.resolve(check.string(path, "path"))
  arguments.check_running()
  local cache = is_music and musics or sounds
  local asset = cache[path]
  if not asset then
    local track, duration = mixer.load(path, is_music, state.options.headless)
    asset = { path = path, is_music = is_music, track = track, duration = duration }
    cache[path] = setmetatable(asset, is_music and music_metatable or sound_metatable)
    watch(asset, path, reload)
  end
  return asset
end

return assets
