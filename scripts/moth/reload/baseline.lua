-- Remembers which objects a top level made and where it put them, so that those of a later run of the same source can
-- be traced to their live counterparts, wherever the game has moved them since.
local gates = require "moth.reload.gates"
local heap = require "moth.native.heap"
local slots = require "moth.reload.slots"
local writes = require "moth.reload.writes"

local baseline = {}

---@class moth.internal.Baseline
---@field value any
---@field locals table<string, any>
---@field requires table
---@field writes moth.internal.Writes
---@field draws moth.internal.Draws
---@field calls moth.internal.Call[]
---@field loops table<function, any[]>
---@field shapes table<any, moth.internal.Shape>

---An object's references to other objects of the same run.
---@class moth.internal.Shape
---@field fields table By key, or by the name of an upvalue.
---@field items any[] From a table's list part, in order.
---@field keys any[] Objects that are keys, oldest first.
---@field values table What lies under those, in the same order.

-- The members of a crowd are not entered: they are traced through whatever they hold at the time of the reload.
local CROWD, MOST_SHAPES, MOST_ENTRIES = 32, 4000, 4000
local get_maker, type = heap.get_maker, type

---@param object table
---@param maker integer
---@return any[] # The keys that the run made, oldest first; none if there are too many to sort.
function baseline.get_own_keys(object, maker)
  local keys, serials = {}, {}
  for key in next, object do
    local key_maker, serial = get_maker(key)
    if key_maker == maker then
      keys[#keys + 1], serials[key] = key, serial
      if #keys > MOST_ENTRIES then
        return {}
      end
    end
  end
  table.sort(keys, function(a, b)
    return serials[a] < serials[b]
  end)
  return keys
end

---@param list table
---@param maker integer
---@return any[]
local function get_own_items(list, maker)
  local items, length = {}, rawlen(list)
  if length > CROWD and not debug.getmetatable(list) then
    local has_first, has_last = get_maker(list[1]) == maker, get_maker(list[length]) == maker
    if has_first == has_last and (has_first or length > MOST_ENTRIES or type(list[1]) == "number") then
      return has_first and table.move(list, 1, length, 1, items) or items
    end
  end
  for i = 1, length do
    local item = rawget(list, i)
    items[#items + 1] = get_maker(item) == maker and item or nil
  end
  return items
end

local NONE = {}

---@type moth.internal.Shape
baseline.NO_SHAPE = { fields = NONE, items = NONE, keys = NONE, values = NONE }

---@param object any
---@param maker integer
---@return moth.internal.Shape
local function get_shape(object, maker)
  local fields = {}
  local shape = { fields = fields, items = NONE, keys = NONE, values = NONE }
  if type(object) == "function" then
    for _, name, value in slots.each_upvalue(object) do
      gates.note(object, value)
      fields[name] = get_maker(value) == maker and value or nil
    end
  elseif type(object) == "table" then
    local length, room, has_own_keys = rawlen(object), MOST_ENTRIES, false
    shape.items = length > 0 and get_own_items(object, maker) or NONE
    for key, value in next, object, length > MOST_ENTRIES and length or nil do
      if type(value) == "function" then
        gates.note(object, value)
      end
      if type(key) ~= "string" and get_maker(key) == maker then
        has_own_keys = true
      elseif get_maker(value) == maker and not (math.type(key) and key >= 1 and key <= length) then
        fields[key] = value
      end
      room = room - 1
      if room < -length then
        break
      end
    end
    local metatable = debug.getmetatable(object)
    fields[slots.METATABLE] = get_maker(metatable) == maker and metatable or nil
    if has_own_keys then
      shape.keys, shape.values = baseline.get_own_keys(object, maker), {}
      for i, key in ipairs(shape.keys) do
        shape.values[i] = rawget(object, key)
      end
    end
  end
  return shape
end

---Needs the session in which the run took place.
---@param run moth.internal.TopLevel
---@return moth.internal.Baseline
function baseline.capture(run)
  local shapes, maker, queue = {}, run.maker, { run.locals }
  local function add(value)
    if #queue < MOST_SHAPES and get_maker(value) == maker then
      queue[#queue + 1] = value
    end
  end
  for _, tables in ipairs { run.writes.assigned, run.writes.appended } do
    for _, values in pairs(tables) do
      queue[#queue + 1] = values
    end
  end
  add(run.value)
  for i = 1, math.min(#run.calls, MOST_SHAPES // 4) do
    for j = 1, run.calls[i].count do
      add(run.calls[i][j])
    end
  end
  for _, object in ipairs(queue) do
    if not shapes[object] then
      local shape = run.known_shapes and run.known_shapes[object] or get_shape(object, maker)
      shapes[object] = shape
      for key, value in pairs(shape.fields) do
        add(not shapes[value] and key ~= "_ENV" and value)
      end
      for _, members in ipairs { shape.items, shape.keys, shape.values } do
        for _, value in pairs(#members <= CROWD and members or NONE) do
          add(value)
        end
      end
    end
  end
  writes.choose_hidden(run)
  run.draws.cursors = {}
  return {
    value = run.value,
    locals = run.locals,
    requires = run.requires,
    writes = run.writes,
    draws = run.draws,
    calls = run.calls,
    loops = run.loops,
    shapes = shapes,
  }
end

---@param a function
---@param b function
---@return boolean
local function is_same_code(a, b)
  local one, other = debug.getinfo(a, "S"), debug.getinfo(b, "S")
  return one.source == other.source and one.linedefined == other.linedefined
end

---@param holder any
---@param key any A name, for a function.
---@return any
local function read(holder, key)
  if type(holder) == "table" then
    return slots.get(holder, key)
  end
  for _, name, value in slots.each_upvalue(holder) do
    if name == key then
      return value
    end
  end
end

---@param base moth.internal.Baseline
---@param old moth.internal.TopLevel A later run of the same source.
---@param unedited table<table, true> Objects that need not be entered.
---@return table live Live objects by those of `old`.
function baseline.trace(base, old, unedited)
  local live, maker, shapes = {}, old.maker, base.shapes
  local certain, guessed = {}, {}

  local function link(object, counterpart)
    if not live[object] and type(object) == type(counterpart) and get_maker(object) == maker then
      live[object] = counterpart
      if not unedited[object] then
        certain[#certain + 1] = object
      end
    end
  end

  -- What the baseline does not know is taken from the live object, once all that it does know has been linked.
  local function enter(object, known, counterpart)
    local shape = get_shape(object, maker)
    for key, value in pairs(shape.fields) do
      if known and known.fields[key] then
        link(value, known.fields[key])
      elseif not live[value] then
        guessed[#guessed + 1] = { value, read(counterpart, key) }
      end
    end
    for _, part in ipairs { "items", "keys", "values" } do
      for i, value in pairs(shape[part]) do
        link(value, known and known[part][i])
      end
    end
    if #shape.items > 0 and not (known and #known.items > 0) then
      for i = 1, rawlen(object) do
        guessed[#guessed + 1] = { rawget(object, i), slots.get(counterpart, i) }
      end
    end
  end

  link(old.value, base.value)
  enter(old.locals, shapes[base.locals], base.locals)
  for holder, values in pairs(old.writes.assigned) do
    local known = base.writes.assigned[holder]
    if type(holder) == "function" then
      link(values[1], known and known[1] or slots.get(holder, 1))
    else
      enter(values, shapes[known], holder)
    end
  end
  for list, values in pairs(old.writes.appended) do
    enter(values, shapes[base.writes.appended[list]], NONE)
  end
  for _, call in ipairs(old.calls) do
    for i = 1, call.earlier and call.count or 0 do
      link(call[i], call.earlier[i])
    end
  end
  local entered, tried = 0, 0
  while entered < #certain or tried < #guessed do
    if entered < #certain then
      entered = entered + 1
      local object = certain[entered]
      enter(object, shapes[live[object]], live[object])
    else
      tried = tried + 1
      local object, counterpart = guessed[tried][1], guessed[tried][2]
      if type(object) ~= "function" or (type(counterpart) == "function" and is_same_code(object, counterpart)) then
        link(object, counterpart)
      end
    end
  end
  return live
end

return baseline
