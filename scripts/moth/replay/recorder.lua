-- Keeps this game's timeline, and writes it to a file as it grows.
local codec = require "moth.support.codec"
local events = require "moth.game.events"
local folder = require "moth.storage.folder"
local format = require "moth.replay.format"
local hooks = require "moth.game.hooks"
local intercept_time = require "moth.replay.wall_time"
local state = require "moth.game.state"

local recorder = {}

---@alias moth.internal.WriteRecord fun(tag: string, body: string?)

---@param path string
---@return moth.internal.WriteRecord
local function open_file(path)
  local file, problem = io.open(path, "wb")
  if not file then
    error("cannot write the replay " .. problem, 0)
  end
  file:setvbuf "no" -- so that a crash or a kill loses nothing
  hooks.add("stop", function()
    file:close()
  end)
  local function write(bytes)
    local ok, cause = file:write(bytes)
    return ok or error(("cannot write the replay %s: %s"):format(path, cause), 0)
  end
  write(format.SIGNATURE)
  return function(tag, body)
    write(format.encode_record(tag, body or ""))
  end
end

---@param timeline moth.internal.Timeline
---@param write moth.internal.WriteRecord
local function record_saves(timeline, write)
  local inner, written = state.saves or folder, {}
  state.saves = {
    describe = inner.describe,
    read = function(name)
      local bytes = inner.read(name)
      if timeline.saves[name] == nil and not written[name] then
        timeline.saves[name] = bytes or false
        write("s", string.pack("<s4", name) .. (bytes and "=" .. bytes or ""))
      end
      return bytes
    end,
    write = function(name, bytes)
      inner.write(name, bytes)
      written[name] = true
    end,
    get_names = function()
      local names = inner.get_names()
      if not timeline.save_names then
        timeline.save_names = names
        write("n", codec.encode(names, "names"))
      end
      return names
    end,
  }
end

---Call before main.lua runs.
---@param path? string The file to write. Without one, the timeline is only kept, and has no checksums.
---@return moth.internal.Timeline
function recorder.start(path)
  local timeline = format.new_timeline(state.seed, state.options.args or {})
  local write = path and open_file(path) or function() end
  write("h", codec.encode({ seed = timeline.seed, args = timeline.args }, "header"))
  record_saves(timeline, write)

  local last_time
  intercept_time(function(call, time)
    if time ~= last_time then
      timeline.times[call], last_time = time, time
      write("o", string.pack("<i8i8", call, time))
    end
    return time
  end)

  hooks.add("input", function(event)
    local copy = events.copy(event)
    table.insert(timeline.events, copy)
    table.insert(timeline.event_ticks, timeline.tick_count)
    write("e", path and codec.encode(copy, "event"))
  end)
  -- A tick is written before it runs, so that one which crashes is replayed too.
  hooks.add("input_tick", function(dt)
    local delta = state.conf.timestep == "variable" and dt or nil
    timeline.tick_count = timeline.tick_count + 1
    timeline.deltas[timeline.tick_count] = delta
    write("t", path and delta and string.pack("<d", delta))
  end)
  if path then
    local checksum = require "moth.replay.checksum"
    hooks.add("tick_done", function()
      write("c", checksum.compute())
    end)
  end
  return timeline
end

return recorder
