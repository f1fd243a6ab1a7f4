-- A replay file: its signature, then records that are only ever appended, so that any prefix is a replay too.
-- docs/replays.md describes the layout.
local check = require "moth.support.check"
local codec = require "moth.support.codec"
local events = require "moth.game.events"
local signature = require "moth.support.signature"

local format = {}

local VERSION, SIZE_LIMIT = 1, 512 << 20
format.SIGNATURE = signature.write("replay", VERSION)

---All that a run took from outside.
---@class moth.internal.Timeline
---@field seed integer
---@field args string[]
---@field tick_count integer
---@field events moth.Event[]
---@field event_ticks integer[] For each event, how many ticks came before it.
---@field deltas table<integer, number> By tick, for a variable timestep.
---@field checksums table<integer, string> By tick.
---@field saves table<string, string|false> As the run first found them.
---@field save_names? string[]
---@field times table<integer, integer> What `os.time()` gave, by the number of each call at which that changed.

---@param seed integer
---@param args string[]
---@return moth.internal.Timeline
function format.new_timeline(seed, args)
  return {
    seed = seed,
    args = args,
    tick_count = 0,
    events = {},
    event_ticks = {},
    deltas = {},
    checksums = {},
    saves = {},
    times = {},
  }
end

---@param tag string
---@param body string
---@return string
function format.encode_record(tag, body)
  return string.pack("<c1s4", tag, body)
end

---@param list any
---@return boolean
local function is_string_list(list)
  for key, value in pairs(type(list) == "table" and list or { false }) do
    if type(value) ~= "string" or math.type(key) ~= "integer" or key < 1 or key > #list then
      return false
    end
  end
  return true
end

---Each adds one record's body to the timeline, and says whether it was well formed.
---@type table<string, fun(timeline: moth.internal.Timeline, body: string): boolean>
local READERS = {}

function READERS.e(timeline, body)
  local event = codec.decode(body)
  table.insert(timeline.events, event or false)
  table.insert(timeline.event_ticks, timeline.tick_count)
  return not events.find_problem(event)
end

function READERS.t(timeline, body)
  local delta = #body == 8 and string.unpack("<d", body) or nil
  timeline.tick_count = timeline.tick_count + 1
  timeline.deltas[timeline.tick_count] = delta
  return body == "" or (delta ~= nil and delta >= 0 and delta <= 100)
end

function READERS.c(timeline, body)
  timeline.checksums[timeline.tick_count] = body
  return #body == 12
end

function READERS.s(timeline, body)
  local ok, name, at = pcall(string.unpack, "<s4", body)
  if ok then
    timeline.saves[name] = at <= #body and body:sub(at + 1)
  end
  return ok
end

function READERS.n(timeline, body)
  timeline.save_names = codec.decode(body)
  return is_string_list(timeline.save_names)
end

function READERS.o(timeline, body)
  if #body == 16 then
    local call, time = string.unpack("<i8i8", body)
    timeline.times[call] = time
  end
  return #body == 16
end

---@param bytes string
---@param at integer
---@return string? tag Nil at the end, or at a record that a crash cut short.
---@return string body
---@return integer next
local function read_record(bytes, at)
  if at + 4 > #bytes or at + 4 + string.unpack("<I4", bytes, at + 1) > #bytes then
    return nil, "", at
  end
  local tag, body, following = string.unpack("<c1s4", bytes, at)
  return tag, body, following
end

---@param bytes string
---@param path string For messages.
---@return moth.internal.Timeline
function format.decode(bytes, path)
  local start, problem = signature.read(bytes, "replay", VERSION)
  local tag, body, at = read_record(bytes, start or check.fail(("%s: %s"):format(path, problem)))
  local header = tag == "h" and codec.decode(body)
  if type(header) ~= "table" or math.type(header.seed) ~= "integer" or not is_string_list(header.args) then
    return check.fail(path .. ": the file is damaged: its header is cut short or unreadable")
  end
  local timeline = format.new_timeline(header.seed, header.args)
  while true do
    local begins = at
    tag, body, at = read_record(bytes, at)
    -- A crash cuts only the last second short. A record that claims more than that was damaged.
    local is_cut = not tag and (begins > #bytes or READERS[bytes:sub(begins, begins)])
    if is_cut and (#bytes - begins < 1024 or bytes:sub(begins, begins) == "s") then
      return timeline
    elseif not READERS[tag] or not READERS[tag](timeline, body) then
      check.fail(("%s: the file is damaged at byte %d, after tick %d"):format(path, begins - 1, timeline.tick_count))
    end
  end
end

---@param path string A system path.
---@return moth.internal.Timeline
function format.load(path)
  local file <close>, problem = io.open(path, "rb")
  if not file then
    return check.fail("cannot read the replay " .. problem)
  end
  local parts, size = {}, 0
  while size <= SIZE_LIMIT do
    local part, cause = file:read(1 << 20)
    if not part then
      return cause and check.fail(("%s: %s"):format(path, cause)) or format.decode(table.concat(parts), path)
    end
    parts[#parts + 1], size = part, size + #part
  end
  return check.fail(("%s: larger than the limit of %d MiB for a replay"):format(path, SIZE_LIMIT >> 20))
end

return format
