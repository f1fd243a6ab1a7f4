-- The game's handle on one playback.
local arguments = require "moth.audio.arguments"
local check = require "moth.support.check"
local output = require "moth.audio.output"

---One playing of a sound or of music. It plays on whether or not the game keeps this. Once it has ended, its methods
---change nothing.
---@class moth.Voice
local Voice = {}
local metatable = { __index = Voice, __name = "moth.Voice" }

---@param self any
---@return moth.internal.Playback
local function check_self(self)
  check.instance(self, "self", metatable)
  arguments.check_running()
  return self
end

---@param fade? number Seconds to fade out first.
function Voice:stop(fade)
  output.stop(check_self(self), arguments.seconds(fade, "fade"))
end

---Holds it where it is.
function Voice:pause()
  output.set_paused(check_self(self), true)
end

---Carries on after `pause`.
function Voice:resume()
  output.set_paused(check_self(self), false)
end

---False while paused and after the end, by the game's clock.
---@return boolean
function Voice:is_playing()
  return output.is_playing(check_self(self))
end

---How far into the file it is, by the game's clock.
---@return number seconds
function Voice:get_position()
  return output.get_position(check_self(self))
end

---@param volume number Clamped from 0 to 1.
---@param fade? number Seconds to get there.
function Voice:set_volume(volume, fade)
  output.set_volume(check_self(self), arguments.volume(volume), arguments.seconds(fade, "fade"))
end

---@param pan number Clamped from -1, left, to 1, right.
function Voice:set_pan(pan)
  local playback = check_self(self)
  output.set_pan_and_pitch(playback, arguments.pan(pan), playback.pitch)
end

---Sounds only.
---@param pitch number 2 is twice as fast and an octave higher. Clamped from 1/16 to 16.
function Voice:set_pitch(pitch)
  local playback = check_self(self)
  if playback.asset.is_music then
    check.fail "music has no pitch control; load the file as a sound"
  end
  output.set_pan_and_pitch(playback, playback.pan, arguments.pitch(pitch))
end

local voice = {}

---Makes a playback that has not started. It is also the game's moth.Voice.
---@param asset moth.internal.AudioAsset
---@param options table With known keys only.
---@return moth.internal.Playback
function voice.new(asset, options)
  local group = arguments.group(options.group, asset.is_music and "music" or "effects")
  if group == "master" then
    check.argument("group", "'master' is every group at once; play in one of the others")
  end
  return setmetatable({
    asset = asset,
    group = group,
    volume = arguments.volume(check.default(options.volume, 1)),
    pan = arguments.pan(check.default(options.pan, 0)),
    pitch = arguments.pitch(check.default(options.pitch, 1)),
    is_looping = check.boolean(check.default(options.loop, asset.is_music), "loop"),
    position = arguments.seconds(options.position, "position"),
    fade = arguments.seconds(options.fade, "fade"),
  }, metatable) --[[@as moth.internal.Playback]]
end

return voice
