-- Applies to the live game whatever differs between a run of a module's old source and a run of its new source.
local baseline = require "moth.reload.baseline"
local heap = require "moth.native.heap"
local ids = require "moth.reload.ids"
local lists = require "moth.reload.lists"
local match = require "moth.reload.match"
local outside = require "moth.reload.outside"
local slots = require "moth.reload.slots"
local state = require "moth.game.state"
local variables = require "moth.reload.variables"

local get_maker, type = heap.get_maker, type

---@class moth.internal.Merge
---@field old moth.internal.TopLevel
---@field new moth.internal.TopLevel
---@field match moth.internal.Match
---@field live table Live objects by the old run's.
---@field journal moth.internal.Journal
---@field replacements table New functions by live ones, and live objects by the new run's.
---@field filings table<table, moth.internal.Filing>
---@field added_numbers table<integer, true> Found in what the edit added.
local Merge = {}
Merge.__index = Merge

---@param value any
---@return boolean # Not a table, a coroutine, or what `coroutine.wrap` gives: those hold state, and stay.
local function is_code(value)
  return type(value) == "function" and debug.getinfo(value, "S").what ~= "C"
end

---@param value any From the new run.
---@return any # What stands for it in the live game.
function Merge:get_image(value)
  if math.type(value) == "integer" then
    self.added_numbers[value] = true
  end
  return self.replacements[value] or value
end

---@param old any
---@param new any
---@return boolean
function Merge:is_same(old, new)
  return heap.is_identical(old, new)
    or (new ~= nil and rawequal(self.match.partners[old] or self.replacements[old], new))
end

---An edited value wins. Any other is left as the game has it, except that a function gives way to its new self.
---@param holder moth.internal.Holder
---@param key any
---@param old any
---@param new any
function Merge:merge_slot(holder, key, old, new)
  if not self:is_same(old, new) then
    self.journal:set(holder, key, self:get_image(new))
  elseif type(new) == "function" and self.replacements[slots.get(holder, key)] then
    self.journal:set(holder, key, self.replacements[slots.get(holder, key)])
  end
end

---@param live table
---@param old table
---@param new table
function Merge:merge_table(live, old, new)
  self:merge_slot(live, slots.METATABLE, debug.getmetatable(old), debug.getmetatable(new))
  local listed = math.max(rawlen(old), rawlen(new))
  if listed > 0 and match.get_length(old) == rawlen(old) and match.get_length(new) == rawlen(new) then
    lists.merge_own(self, live, old, new)
  else
    listed = 0
  end
  local function is_field(key)
    return math.type(key) ~= "integer" or key < 1 or key > listed
  end
  for key, value in next, new do
    if is_field(key) then
      local old_key = self.match.origins[key] or self.new.predecessors[key] or key
      local live_key = rawget(old, old_key) ~= nil and self.live[old_key] or self:get_image(key)
      self:merge_slot(live, live_key, rawget(old, old_key), value)
    end
  end
  for key in next, old do
    if is_field(key) and rawget(new, self.match.partners[key] or self.replacements[key] or key) == nil then
      self.journal:set(live, self.live[key] or key, nil)
    end
  end
end

---Points what the edit added at live objects rather than at the new run's copies of them.
---@param object table
function Merge:adopt(object)
  local moved = {}
  for key, value in next, object do
    rawset(object, key, self:get_image(value))
    moved[#moved + 1] = self.replacements[key] and key or nil
  end
  for _, key in ipairs(moved) do
    rawset(object, self.replacements[key], rawget(object, key))
    rawset(object, key, nil)
  end
  debug.setmetatable(object, self:get_image(debug.getmetatable(object)))
end

---@return function[] functions All that the new run made.
---@return table[] tables Those that may have been edited or added.
---@return boolean points_into_crowd One of them is a member of a crowd, and so has not been paired.
function Merge:survey_new()
  local new, origins, unedited = self.new, self.match.origins, self.match.unedited
  local seen, queue, functions, tables, points_into_crowd = {}, {}, {}, {}, false
  local function add(value)
    if get_maker(value) == new.maker and not unedited[origins[value]] and not seen[value] then
      seen[value], queue[#queue + 1] = true, value
    end
  end
  local function add_contents(object)
    for key, value in next, object do
      add(type(key) ~= "string" and key)
      add(value)
    end
  end
  add(new.value)
  add_contents(new.locals)
  for _, group in ipairs { new.writes.assigned, new.writes.appended, new.calls } do
    for _, values in pairs(group) do
      add_contents(values)
    end
  end
  for _, old in ipairs(self.match.changed) do
    add(self.match.partners[old])
  end
  for _, object in ipairs(queue) do
    if type(object) == "table" then
      tables[#tables + 1] = object
      points_into_crowd = points_into_crowd or (not origins[object] and select(3, get_maker(object)))
      add_contents(object)
      add(debug.getmetatable(object))
    elseif is_code(object) then
      functions[#functions + 1] = object
      for _, _, value in slots.each_upvalue(object) do
        add(value)
      end
    end
  end
  return functions, tables, points_into_crowd
end

---Fills in `replacements`.
---@return function[] # The old run's functions that have a live counterpart, oldest first.
function Merge:link()
  local partners, replacements, functions = self.match.partners, self.replacements, {}
  for old, live in pairs(self.live) do
    local new = partners[old]
    if is_code(old) then
      functions[#functions + 1] = old
      if new then
        replacements[live], self.new.predecessors[new] = new, live
      end
    elseif new then
      replacements[new] = live
    end
  end
  table.sort(functions, function(a, b)
    return select(2, get_maker(a)) < select(2, get_maker(b))
  end)
  return functions
end

---The runs' copies of a live table must not close what it still uses when they are collected.
function Merge:disarm_copies()
  for old in pairs(self.live) do
    local metatable = type(old) == "table" and debug.getmetatable(old)
    if metatable and rawget(metatable, "__gc") then
      debug.setmetatable(old, nil)
      debug.setmetatable(self.match.partners[old] or old, nil)
    end
  end
end

---@param base moth.internal.Baseline
---@param old moth.internal.TopLevel
---@param new moth.internal.TopLevel
---@param journal moth.internal.Journal
---@param replacements table
return function(base, old, new, journal, replacements)
  local merge = { old = old, new = new, journal = journal, replacements = replacements, added_numbers = {} }
  merge.filings = ids.set_aside(old, new)
  setmetatable(merge, Merge).match = match.find(old, new, true)
  local new_functions, new_tables, points_into_crowd = merge:survey_new()
  if points_into_crowd and #merge.match.crowds > 0 then
    merge.match = match.find(old, new, false)
    new_functions, new_tables = merge:survey_new()
  end
  local found = merge.match
  merge.live, new.known_shapes = baseline.trace(base, old, found.unedited), {}
  for _, crowd in ipairs(found.crowds) do
    new.known_shapes[found.partners[crowd]] = base.shapes[merge.live[crowd]] or baseline.NO_SHAPE
  end
  new.functions = new_functions
  local old_functions = merge:link()
  for _, object in ipairs(new_tables) do
    if not replacements[object] then
      merge:adopt(object)
    end
  end
  variables.merge(merge, old_functions, new_functions)
  for _, object in ipairs(found.changed) do
    if type(object) == "table" and merge.live[object] then
      merge:merge_table(merge.live[object], object, found.partners[object])
    end
  end
  outside.merge(merge, base)
  merge:merge_slot(state.globals.package.loaded, new.name, old.value, new.value)
  merge:disarm_copies()
end
