-- Describes values in words, so that things made by different runs of a file can be recognised as the same.
local heap = require "moth.native.heap"

local likeness = {}

local DEEPEST, MOST_TABLES = 6, 5000
local get_maker, type = heap.get_maker, type

---@param text string
---@return string[]
function likeness.split_lines(text)
  local lines = {}
  for line in (text .. "\n"):gmatch "([^\n]*)\n" do
    lines[#lines + 1] = line
  end
  return lines
end

---@param fn function
---@param run moth.internal.TopLevel
---@return string[] lines Of the function's file, as it was for this run.
---@return integer first
---@return integer last
local function find_text(fn, run)
  local info = debug.getinfo(fn, "S")
  return run.lines[info.source], info.linedefined, info.lastlinedefined
end

---@param line string On which a function begins.
---@return string? name "Enemy:hit", "helper".
function likeness.get_declared_name(line)
  return line:match "%f[%w_]function%s+([%w_.:]+)" or line:match "([%w_.]+)%s*=%s*function%f[^%w_]"
end

---@param fn function
---@param run moth.internal.TopLevel
---@return string? name
function likeness.get_name(fn, run)
  local lines, first = find_text(fn, run)
  return likeness.get_declared_name(lines[first] or "")
end

local describe

-- While one value is being described: the tables on the way to it, and how many more may be entered.
local is_open, room, reads_settings = {}, 0, false

-- A class or a scene stays the same argument when its methods or constants are edited.
---@param object table
---@param run moth.internal.TopLevel
---@return string?
local function name_object(object, run)
  local least
  for _, value in next, object do
    if type(value) == "function" and get_maker(value) == run.maker then
      local owner = (likeness.get_name(value, run) or ""):match "^(.*)[.:]"
      least = owner and (not least or owner < least) and owner or least
    end
  end
  return least or (debug.getmetatable(object) and "object")
end

---@param object table
---@param run moth.internal.TopLevel
---@param depth integer
---@return string
local function describe_contents(object, run, depth)
  local parts, count = {}, 0
  for key, value in next, object do
    local is_own = get_maker(value) == run.maker
    -- A body's owner is a thing that it points at, not one of its settings.
    local text = is_own and key == "owner" and "" or describe(value, run, key == "owner" and DEEPEST or depth + 1)
    count = count + 1
    parts[count] = (type(key) == "string" and key or describe(key, run, DEEPEST)) .. "=" .. text
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

---Plain data is described by its contents, the run's functions and objects by their names, all else by its address.
---Another module's data counts as plain only where the engine reads it as settings.
---@param value any
---@param run moth.internal.TopLevel
---@param depth integer
---@return string
function describe(value, run, depth)
  local kind = type(value)
  if kind == "string" then
    return '"' .. value .. '"'
  elseif kind == "number" then
    return ("%q"):format(value)
  elseif kind == "boolean" or kind == "nil" then
    return tostring(value)
  end
  local can_enter = kind == "table" and depth < DEEPEST and room > 0 and not is_open[value]
  local is_own = get_maker(value) == run.maker
  if not is_own and not (can_enter and reads_settings and not debug.getmetatable(value)) then
    return ("%p"):format(run.predecessors[value] or value)
  elseif not can_enter then
    return kind == "function" and likeness.get_name(value, run) or kind
  end
  is_open[value], room = true, room - 1
  local text = is_own and name_object(value, run) or describe_contents(value, run, depth)
  is_open[value] = nil
  return text
end

---Equal for two calls that do the same thing.
---@param call moth.internal.Call
---@param run moth.internal.TopLevel
---@param get_name fun(run: moth.internal.TopLevel, object: table): string?
---@param keeps_tables boolean The call holds on to tables or passes them to the game, rather than reading settings.
---@return string
function likeness.describe_arguments(call, run, get_name, keeps_tables)
  local text = ""
  room, reads_settings = MOST_TABLES, not keeps_tables
  for i = 1, call.count do
    local value, name = call[i], nil
    if math.type(value) then
      name = string.pack(math.type(value) == "float" and "c1n" or "c2j", "#", value) -- much faster than digits
    elseif type(value) == "table" and get_maker(value) == run.maker and (keeps_tables or debug.getmetatable(value)) then
      name = run.names[value] or get_name(run, value)
      run.names[value] = name
    end
    text = text .. "," .. (name or describe(value, run, 0))
  end
  return text
end

---Tells apart the members of one list.
---@param value any
---@param run moth.internal.TopLevel
---@return string
function likeness.describe_member(value, run)
  room, reads_settings = MOST_TABLES, false
  if get_maker(value) ~= run.maker or type(value) == "thread" then
    return describe(value, run, 0)
  elseif type(value) == "table" then
    return describe_contents(value, run, DEEPEST - 2)
  end
  local lines, first, last = find_text(value, run)
  return first > 0 and last <= #lines and table.concat(lines, "\n", first, last) or ""
end

---@param old string
---@param new string
---@return number share From 0 to 1, of the words that two descriptions have in common.
function likeness.compare(old, new)
  local words, shared, total = {}, 0, 0
  for word in old:gmatch "[^%s,{}()]+" do
    words[word], total = (words[word] or 0) + 1, total + 1
  end
  for word in new:gmatch "[^%s,{}()]+" do
    total = total + 1
    if (words[word] or 0) > 0 then
      words[word], shared = words[word] - 1, shared + 2
    end
  end
  return total > 0 and shared / total or 1
end

return likeness
