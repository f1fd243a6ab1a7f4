-- What is playing. Each playback is followed on the game's own clock and never asked of the device, so that what a
-- game reads back is the same in a replay. The mixer is told of each change, unless the output is muted.
local arguments = require "moth.audio.arguments"
local hooks = require "moth.game.hooks"
local mixer = require "moth.native.mixer"
local state = require "moth.game.state"

local output = {}

local MUSIC_SLOT, LAST_SLOT = 0, 64

---@class moth.internal.Playback
---@field asset moth.internal.AudioAsset
---@field group moth.AudioGroup
---@field volume number
---@field pan number
---@field pitch number
---@field is_looping boolean
---@field position number Seconds into the asset, at the time `since`.
---@field fade number Seconds to fade in.
---@field since? number In the future while music waits for the last one to fade out.
---@field slot? integer The mixer's voice.
---@field stops_at? number Set once it has been told to stop.
---@field is_paused? boolean
---@field is_paused_by_group? boolean
---@field is_sent? boolean The mixer's voice is playing this.

---@type table<integer, moth.internal.Playback>
local slots = {}
---@type table<moth.AudioGroup, number>
local volumes = {}
local last_taken, is_muted = 0, false
---@type moth.internal.Playback?
local waiting_music

-- Ticks add up to a little less than the time that they stand for.
local ROUNDING = 1e-9

---@param playback moth.internal.Playback
---@return number
local function get_elapsed(playback)
  local time = math.min(state.time, playback.stops_at or math.huge)
  return playback.position + (playback.is_paused and 0 or math.max(time - playback.since, 0) * playback.pitch)
end

---@param playback moth.internal.Playback
---@return number seconds
function output.get_position(playback)
  local elapsed, duration = get_elapsed(playback), playback.asset.duration
  return playback.is_looping and elapsed % duration or math.min(elapsed, duration)
end

---@param playback moth.internal.Playback
---@return boolean
function output.has_ended(playback)
  return state.time + ROUNDING >= (playback.stops_at or math.huge)
    or not playback.is_looping and get_elapsed(playback) + ROUNDING >= playback.asset.duration
end

---@param playback moth.internal.Playback
---@return boolean
function output.is_playing(playback)
  return not playback.is_paused and not output.has_ended(playback)
end

---Call it before a change to the speed at which the position moves.
---@param playback moth.internal.Playback
local function settle(playback)
  playback.position, playback.since = get_elapsed(playback), math.max(playback.since, state.time)
end

---@param playback moth.internal.Playback
---@param fade number
local function send(playback, fade)
  if is_muted or playback.is_paused or playback.stops_at or output.has_ended(playback) then
    return
  end
  local group, position = arguments.GROUPS[playback.group], output.get_position(playback)
  local volume, pan, pitch = playback.volume, playback.pan, playback.pitch
  mixer.play(playback.slot, playback.asset.track, group, volume, pan, pitch, position, fade, playback.is_looping)
  playback.is_sent = true
end

---@param playback moth.internal.Playback
---@param fade number
function output.stop(playback, fade)
  if not output.is_playing(playback) or playback == waiting_music then
    fade = 0
  end
  if state.time + fade <= (playback.stops_at or math.huge) then
    playback.stops_at = state.time + fade
    if playback.is_sent then
      mixer.stop(playback.slot, fade)
    end
  end
end

---@param playback moth.internal.Playback
---@param slot integer
---@param fade number For what the slot was playing.
local function occupy(playback, slot, fade)
  local previous = slots[slot]
  if previous then
    output.stop(previous, fade)
    previous.is_sent = false
  end
  slots[slot], playback.slot = playback, slot
end

---Slots are taken in turn: the device may still be sounding one that has only just ended by the game's clock. When
---all are busy, the next in turn that does not loop makes way.
---@return integer
local function choose_slot()
  local busy
  for step = 0, LAST_SLOT - 1 do
    local slot = (last_taken + step) % LAST_SLOT + 1
    local playback = slots[slot]
    if not playback or output.has_ended(playback) then
      return slot
    end
    busy = busy or not playback.is_looping and slot
  end
  return busy or last_taken % LAST_SLOT + 1
end

---@param playback moth.internal.Playback
function output.play_sound(playback)
  last_taken, playback.since = choose_slot(), state.time
  occupy(playback, last_taken, 0)
  send(playback, playback.fade)
end

---There is one stream, so a fade from other music is half a fade out and then half a fade in.
---@param playback moth.internal.Playback
function output.play_music(playback)
  local previous = slots[MUSIC_SLOT]
  local wait = previous and output.is_playing(previous) and playback.fade / 2 or 0
  occupy(playback, MUSIC_SLOT, wait)
  playback.since, playback.fade = state.time + wait, playback.fade - wait
  waiting_music = wait > 0 and playback or nil
  if not waiting_music then
    send(playback, playback.fade)
  end
end

---@return moth.internal.Playback? playback Unless it has ended or been told to stop.
function output.get_music()
  local playback = slots[MUSIC_SLOT]
  return playback and not playback.stops_at and not output.has_ended(playback) and playback or nil
end

---@param playback moth.internal.Playback
---@param is_paused boolean
function output.set_paused(playback, is_paused)
  playback.is_paused_by_group = false
  if output.has_ended(playback) or is_paused == (playback.is_paused or false) then
    return
  elseif playback.stops_at then
    return output.stop(playback, 0)
  end
  settle(playback)
  playback.is_paused = is_paused
  if playback.is_sent then
    mixer.set_paused(playback.slot, is_paused)
  elseif playback ~= waiting_music then
    send(playback, 0)
  end
end

---Leaves alone a voice that the game paused by itself.
---@param playback moth.internal.Playback
---@param is_paused boolean
function output.set_paused_by_group(playback, is_paused)
  if is_paused and not playback.is_paused or not is_paused and playback.is_paused_by_group then
    output.set_paused(playback, is_paused)
    playback.is_paused_by_group = is_paused
  end
end

---@param playback moth.internal.Playback
---@param volume number
---@param fade number
function output.set_volume(playback, volume, fade)
  playback.volume = volume
  if playback.is_sent then
    mixer.set_volume(playback.slot, volume, fade)
  end
end

---@param playback moth.internal.Playback
---@param pan number
---@param pitch number
function output.set_pan_and_pitch(playback, pan, pitch)
  if not output.has_ended(playback) then
    settle(playback)
    playback.pan, playback.pitch = pan, pitch
  end
  if playback.is_sent then
    mixer.set_pan_and_pitch(playback.slot, pan, pitch)
  end
end

---@param group moth.AudioGroup
---@param volume number
---@param fade number
function output.set_group_volume(group, volume, fade)
  volumes[group] = volume
  mixer.set_group_volume(arguments.GROUPS[group], volume, is_muted and 0 or fade)
end

---@param group moth.AudioGroup
---@return number
function output.get_group_volume(group)
  return volumes[group] or 1
end

---Calls `visit(playback, value)` for each playback of an asset or a group, until it returns true.
---@param which moth.internal.AudioAsset|moth.AudioGroup
---@param visit fun(playback: moth.internal.Playback, value: any): boolean?
---@param value? any
---@return boolean was_stopped_early
function output.each(which, visit, value)
  for slot = MUSIC_SLOT, LAST_SLOT do
    local playback = slots[slot]
    local is_wanted = playback and (which == "master" or playback.group == which or playback.asset == which)
    if is_wanted and visit(playback, value) then
      return true
    end
  end
  return false
end

---Music and loops are taken up where they should be by now. The rest of an effect is skipped.
---@param playback moth.internal.Playback
local function resend(playback)
  playback.is_sent = false
  if playback ~= waiting_music and (playback.is_looping or playback.slot == MUSIC_SLOT) then
    send(playback, 0)
  end
end

---Gives the current music the options of a playback that will not start.
---@param playback moth.internal.Playback
---@param wanted moth.internal.Playback
function output.carry_on(playback, wanted)
  output.set_volume(playback, wanted.volume, wanted.fade)
  output.set_pan_and_pitch(playback, wanted.pan, wanted.pitch)
  output.set_paused(playback, false)
  if playback.is_looping ~= wanted.is_looping or playback.group ~= wanted.group then
    playback.position = output.get_position(playback)
    playback.is_looping, playback.group = wanted.is_looping, wanted.group
    resend(playback)
  end
end

---A longer file must not bring back what had played out.
---@param playback moth.internal.Playback
local function keep_ended(playback)
  if output.has_ended(playback) then
    output.stop(playback, 0)
  end
end

---Gives an asset the contents of its edited file.
---@param asset moth.internal.AudioAsset
---@param track moth.native.Track
---@param duration number
function output.replace(asset, track, duration)
  output.each(asset, keep_ended)
  asset.track:release()
  asset.track, asset.duration = track, duration
  output.each(asset, resend)
end

---For fast-forwarding. It changes nothing that the game can read.
---@param should_mute boolean
function output.set_muted(should_mute)
  if is_muted ~= should_mute then
    is_muted = should_mute
    mixer.reset()
    for group, volume in pairs(volumes) do
      output.set_group_volume(group, volume, 0)
    end
    output.each("master", resend)
  end
end

hooks.add("after_tick", function()
  local music = waiting_music
  if music and state.time + ROUNDING >= music.since then
    waiting_music, music.since = nil, state.time
    send(music, music.fade)
  end
end)

hooks.add("stop", mixer.reset)

return output
