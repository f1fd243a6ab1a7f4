-- Makes a top level's engine calls for real, holds back those that cannot be undone until a save has succeeded, and
-- withdraws the others. What a call does is read from its name, which follows the API's grammar.
local check = require "moth.support.check"
local errors = require "moth.native.errors"
local gates = require "moth.reload.gates"

local effects = {}

---The arguments are its entries.
---@class moth.internal.Call
---@field [integer] any
---@field fn function
---@field count integer
---@field results? table From `table.pack`; nil if the call raised an error.
---@field where? string The game's line, for a call that is held back.
---@field signature? string
---@field is_from_loop? boolean Its arguments were not kept.
---@field line? integer
---@field earlier? moth.internal.Call The same call in the run before.
---@field is_taken? boolean A later run has made the same call.

-- By the first word of the name.
local HARMLESS = check.new_set(
  "new load get is was has to find each query raycast measure overlaps resolve capture sample "
    .. "clock date time open lines read seek tmpfile tmpname"
)
local WITHOUT_RESULTS = check.new_set "set save bind print warn quit exit"
local WITHDRAWN = check.new_set "add spawn after every tween play push"
local KEEPING_TABLES = check.new_set "spawn push switch tween"
local PAINTING = check.new_set "draw set fill paste"
local UNDOERS = { "cancel", "remove", "stop" }

-- During a save: the calls that wait for it to succeed, what those act on, and the calls that have been made.
---@type moth.internal.Call[]?, table<any, true>, moth.internal.Call[]?
local held, held_subjects, made = nil, {}, nil

---@param call moth.internal.Call
---@return string
local function get_verb(call)
  local callee = gates.callees[call.fn] --[[@as table]]
  callee.verb = callee.verb or callee.name:match "^[^_]*"
  return callee.verb
end

---@param call moth.internal.Call
---@return boolean # It only makes or finds something.
function effects.is_harmless(call)
  return HARMLESS[get_verb(call)] or false
end

---@param call moth.internal.Call
---@return boolean # Its tables are things in the game, not settings: editing their contents is no edit of the call.
function effects.keeps_tables(call)
  return KEEPING_TABLES[get_verb(call)] or false
end

---@param call moth.internal.Call
---@return boolean # It is one step of drawing a picture, and means nothing without the others.
function effects.is_painting(call)
  local callee = gates.callees[call.fn] --[[@as table]]
  if callee.module then
    return callee.module == "graphics" and not effects.is_harmless(call)
  end
  return PAINTING[callee.name] or false
end

---@param call moth.internal.Call
---@return any # The module or the object that the call acts on.
local function get_subject(call)
  return gates.callees[call.fn].module or call[1] or false
end

-- A native function takes its name from the code that calls it, which here is not the game's.
---@param callee moth.internal.Callee
---@param is_good boolean
---@param ... any
---@return any ...
local function reword(callee, is_good, ...)
  if is_good then
    return ...
  elseif type((...)) ~= "string" then
    error((...), 0)
  end
  local message = (...):gsub("bad argument #(%d+)( ?%b())", "bad argument #%1%2 to '?'", 1)
  message = message:gsub("(bad option '[^']*'):", "%1 to '?':", 1):gsub("to '%?'", "to '" .. callee.name .. "'", 1)
  if not callee.module then
    message = message:gsub("bad argument #(%d+)", function(number)
      return number == "1" and "bad self" or "bad argument #" .. tonumber(number) - 1
    end, 1)
  end
  error(message:find "^[^\n]-:%d+: " and message or errors.get_game_line() .. message, 0)
end

---@param fn function
---@param ... any
---@return any ...
function effects.invoke(fn, ...)
  local callee = gates.callees[fn]
  if callee and callee.is_native then
    return reword(callee, pcall(fn, ...))
  end
  return fn(...)
end

---@param call moth.internal.Call
local function make(call)
  call.results = table.pack(effects.invoke(call.fn, table.unpack(call, 1, call.count)))
  if made then
    made[#made + 1] = call
  end
end

---@param call moth.internal.Call
local function make_late(call)
  local is_good, problem = pcall(make, call)
  if not is_good then
    error(type(problem) == "string" and call.where .. problem:gsub("^[^\n]-:%d+: ", "", 1) or problem, 0)
  end
end

-- A call that goes ahead needs those before it that were aimed at the same thing.
---@param call moth.internal.Call
local function catch_up(call)
  local involved = { [get_subject(call)] = held_subjects[get_subject(call)] }
  for i = 1, call.count do
    if type(call[i]) == "table" or type(call[i]) == "userdata" then
      involved[call[i]] = held_subjects[call[i]]
    end
  end
  if not next(involved) then
    return
  end
  local waiting = held or {}
  held = {}
  for _, earlier in ipairs(waiting) do
    if involved[get_subject(earlier)] then
      held_subjects[get_subject(earlier)] = nil
      make_late(earlier)
    else
      held[#held + 1] = earlier
    end
  end
end

---Fills in the call's results.
---@param call moth.internal.Call
---@param is_statement? boolean The game has no use for the results.
function effects.perform(call, is_statement)
  if not held then
    make(call)
  elseif
    (is_statement or WITHOUT_RESULTS[get_verb(call)])
    and not effects.is_harmless(call)
    and not effects.is_painting(call)
  then
    call.where, call.results = errors.get_game_line(), { n = 0 }
    held[#held + 1], held_subjects[get_subject(call)] = call, true
  else
    catch_up(call)
    make(call)
  end
end

---@param object any
---@return function?
local function find_undoer(object)
  local metatable = (type(object) == "table" or type(object) == "userdata") and debug.getmetatable(object)
  for _, name in ipairs(metatable and metatable.__index and UNDOERS or {}) do
    if type(object[name]) == "function" then
      return object[name]
    end
  end
end

---@param call moth.internal.Call
local function withdraw(call)
  local result = call.results[1]
  local undo, name = find_undoer(result), gates.callees[call.fn].name
  if name == "push" then
    return require("moth.scene").get_current() == result and require("moth.scene").pop()
  elseif name == "add_to" then
    call[1]:remove_from(call[2])
  elseif undo then
    undo(result)
  elseif math.type(result) and get_verb(call) == "add" then
    call[1]:remove(result) -- an id in a pool
  end
end

---Takes away the body, timer, object or sound that a call made. It may well be gone already.
---@param call moth.internal.Call
function effects.withdraw(call)
  if call.results and WITHDRAWN[get_verb(call)] then
    pcall(withdraw, call)
  end
end

---Begins a save.
function effects.begin()
  held, held_subjects, made = {}, {}, {}
end

---Makes the calls that were held back, and withdraws those that the edit dropped.
---@param replacements table Live objects by the trial ones that the calls were given.
---@param dropped moth.internal.Call[]
function effects.release(replacements, dropped)
  local waiting, results = held or {}, {}
  held = nil
  -- Only the top scene can be popped. All else is withdrawn last, because a held call may yet fail.
  for i = #dropped, 1, -1 do
    if get_verb(dropped[i]) == "push" then
      effects.withdraw(dropped[i])
    end
  end
  for _, is_saving in ipairs { false, true } do
    for _, call in ipairs(waiting) do
      if (get_verb(call) == "save") == is_saving then
        for i = 1, call.count do
          call[i] = replacements[call[i]] or call[i]
        end
        make_late(call)
      end
    end
  end
  for _, call in ipairs(made or {}) do
    results[type(call.results[1]) ~= "number" and call.results[1] or false] = true
  end
  for _, call in ipairs(dropped) do
    if not (call.results[1] and results[call.results[1]]) then
      effects.withdraw(call)
    end
  end
end

---@param is_good boolean If not, all that the save did is withdrawn.
function effects.finish(is_good)
  local calls = not is_good and made or {}
  held, made = nil, nil
  for i = #calls, 1, -1 do
    effects.withdraw(calls[i])
  end
end

return effects
