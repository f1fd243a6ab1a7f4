-- Feeds this game a timeline in place of the player, the saves and the time of day.
local events = require "moth.game.events"
local folder = require "moth.storage.folder"
local intercept_time = require "moth.replay.wall_time"
local run = require "moth.game.run"
local state = require "moth.game.state"

---@class moth.internal.Playback
---@field timeline moth.internal.Timeline
---@field hurry_until integer
local playback = { hurry_until = 0 }

---@type string?
local path
local next_event, is_finished, is_muted, unspent_seconds = 1, false, false, 0.0

---A replay keeps its saves to itself for good; a fast-forward hands over to the real ones at its end.
---@return boolean
local function has_handed_over()
  return is_finished and not path
end

local function stand_in_for_saves()
  local timeline, written = playback.timeline, {}
  state.saves = {
    describe = function(name)
      return path and ("the save '%s' in %s"):format(name, path) or folder.describe(name)
    end,
    read = function(name)
      local bytes = written[name]
      if bytes == nil then
        bytes = timeline.saves[name]
      end
      if has_handed_over() or (bytes == nil and not path) then
        return folder.read(name)
      end
      return bytes or nil
    end,
    write = function(name, bytes)
      if has_handed_over() then
        folder.write(name, bytes)
      end
      written[name] = bytes or false
    end,
    get_names = function()
      if has_handed_over() then
        return folder.get_names()
      end
      local names = {}
      for _, name in ipairs(timeline.save_names or {}) do
        names[#names + 1] = written[name] == nil and name or nil
      end
      for name, bytes in pairs(written) do
        names[#names + 1] = bytes and not name:find "^%." and name or nil
      end
      table.sort(names)
      return names
    end,
  }
end

---@return boolean
function playback.is_hurrying()
  return not is_finished and state.tick < playback.hurry_until
end

local function mute_while_hurrying()
  if is_muted ~= playback.is_hurrying() then
    is_muted = not is_muted
    require("moth.audio.output").set_muted(is_muted)
  end
end

---Call before main.lua runs.
---@param timeline moth.internal.Timeline
---@param options { path: string?, hurry_until: integer? } With no replay file, it is a fast-forward.
function playback.start(timeline, options)
  playback.timeline, playback.hurry_until, path = timeline, options.hurry_until or 0, options.path
  stand_in_for_saves()
  local recorded_time
  intercept_time(function(call, time)
    recorded_time = timeline.times[call] or recorded_time
    return not is_finished and recorded_time or time
  end)
  mute_while_hurrying()
end

local function deliver_due_events()
  local timeline = playback.timeline
  while timeline.event_ticks[next_event] and timeline.event_ticks[next_event] <= state.tick do
    next_event = next_event + 1
    run.deliver(events.copy(timeline.events[next_event - 1]))
  end
end

local function verify()
  local recorded = playback.timeline.checksums[state.tick]
  if recorded then
    local checksum = require "moth.replay.checksum"
    local parts = checksum.compare(recorded, checksum.compute())
    if parts then
      error(("%s: the replay diverged at tick %d, in %s"):format(path, state.tick, parts), 0)
    end
  end
end

---Plays one tick, with the events before it. Raises if the game has left the recorded course.
function playback.step()
  local timeline = playback.timeline
  deliver_due_events()
  if state.tick < timeline.tick_count then
    run.tick(timeline.deltas[state.tick + 1])
    verify()
  end
  if state.tick >= timeline.tick_count then
    deliver_due_events()
    is_finished = true
  elseif state.quit_status and path then
    error(("%s: the replay diverged at tick %d, where the game quit early"):format(path, state.tick), 0)
  end
  mute_while_hurrying()
end

---@return boolean
function playback.is_finished()
  return is_finished
end

---For a variable timestep: how many of the recorded updates fit in the time that has passed.
---@param seconds number
---@return integer
function playback.count_due(seconds)
  local timeline, count = playback.timeline, 0
  unspent_seconds = unspent_seconds + math.min(seconds, 0.1) * (state.is_halted() and 1 or state.speed)
  while unspent_seconds > 0 and state.tick + count <= timeline.tick_count do
    count = count + 1
    unspent_seconds = unspent_seconds - (timeline.deltas[state.tick + count] or (1 / state.conf.tick_rate))
  end
  return count
end

return playback
