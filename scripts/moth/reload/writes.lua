-- Finds what a top level wrote outside its own objects (to globals, other modules, their locals) by comparing all that
-- it could reach with copies taken beforehand.
local gates = require "moth.reload.gates"
local heap = require "moth.native.heap"
local slots = require "moth.reload.slots"
local state = require "moth.game.state"

local writes = {}

-- So many entries appended in a row are one change, to a range.
local LEAST_RANGE = 64

---Stands for nil among the values in `assigned`.
writes.NOTHING = {}

---@class moth.internal.Change
---@field holder moth.internal.Holder
---@field key any
---@field before any
---@field after any
---@field is_hidden? boolean Taken back while the module runs again.
---@field is_setting? boolean A number that is hidden only while nothing else has changed it.
---@field is_relative? boolean The module adds to this number, rather than setting it.

---@class moth.internal.Writes
---@field changes table<moth.internal.Holder, table<any, moth.internal.Change>> Every difference.
---@field assigned table<moth.internal.Holder, table> New values by key, entries added to lists aside.
---@field appended table<table, any[]> Values added to lists, in order.
---@field positions table<table, integer[]> Where each of those went.
---@field lengths table<table, integer> How long those lists were before.

---@param maker integer
---@param crowd_budget integer
---@return moth.internal.Snapshot
function writes.new_snapshot(maker, crowd_budget)
  local seen = { [state.globals.package.loaded] = true }
  return { maker = maker, crowd_budget = crowd_budget, seen = seen, settled = gates.settled, copies = {}, size = 0 }
end

---@param list table
---@param first integer
---@param foreign table<any, moth.internal.Change> Other modules' changes to the list.
---@param report fun(holder: moth.internal.Holder, key: any, before: any)
local function report_growth(list, first, foreign, report)
  local jumps, length = {}, rawlen(list)
  for key in pairs(foreign) do
    if slots.is_range(key) then
      jumps[key.first] = key.last + 1
    end
  end
  while first <= length do
    local stop = first
    while stop <= length and not jumps[stop] and not foreign[stop] and rawget(list, stop) ~= nil do
      stop = stop + 1
    end
    if stop - first >= LEAST_RANGE then
      report(list, slots.new_range(first, stop - 1), nil)
      first = stop
    end
    for i = first, math.min(length, jumps[stop] and stop - 1 or stop) do
      report(list, i, nil)
    end
    first = jumps[stop] or stop + 1
  end
end

---@param former moth.internal.FormerState
---@param foreign table<any, moth.internal.Change>
---@param report fun(holder: moth.internal.Holder, key: any, before: any)
local function report_suspects(former, foreign, report)
  local holder, entries = former.holder, former.entries
  if type(holder) == "function" then
    for index, _, value in slots.each_upvalue(holder) do
      if not heap.is_identical(value, entries and entries[index]) then
        report(slots.get_variable(holder, index), 1, entries and entries[index])
      end
    end
    return
  end
  report(holder, slots.METATABLE, former.metatable)
  local old_length, length = former.length or rawlen(entries or {}), rawlen(holder)
  for key in next, entries or {} do
    if math.type(key) and key > old_length and key <= length then
      old_length = math.floor(key) -- it had holes
    end
  end
  report_growth(holder, old_length + 1, foreign, report)
  if not entries then
    return
  end
  for key, value in next, entries do
    if not heap.is_identical(value, rawget(holder, key)) then
      report(holder, key, value)
    end
  end
  for key in next, holder do
    if entries[key] == nil and not (math.type(key) == "integer" and key > old_length and key <= length) then
      report(holder, key, nil)
    end
  end
end

---@param snapshot moth.internal.Snapshot
---@param foreign table<moth.internal.Holder, table<any, moth.internal.Change>> Made meanwhile by other modules.
---@return table<moth.internal.Holder, table<any, moth.internal.Change>>
function writes.find_changes(snapshot, foreign)
  local changes = {}
  local function report(holder, key, before)
    local others = foreign[holder] and foreign[holder][key]
    if others then
      before = others.after
    end
    local after = slots.get(holder, key)
    if slots.is_range(key) or not heap.is_identical(gates.unwrap(before), gates.unwrap(after)) then
      gates.note(holder, after)
      changes[holder] = changes[holder] or {}
      changes[holder][key] = { holder = holder, key = key, before = before, after = after }
    end
  end
  for _, former in ipairs(heap.get_changed(snapshot)) do
    report_suspects(former, foreign[former.holder] or {}, report)
  end
  return changes
end

---The numbered slots that hold new entries. An insertion or a sort moves other entries, which is no write of theirs.
---@param changes table<any, moth.internal.Change> To one table.
---@return integer[] positions
---@return boolean is_only_growth Whether those account for every change to a numbered slot.
local function find_additions(changes)
  local numbered, empty, displaced = {}, {}, {}
  for key, change in pairs(changes) do
    if math.type(key) == "integer" then
      table.insert(numbered, key)
      if change.before == nil then
        table.insert(empty, key)
      elseif change.before == change.before then
        displaced[change.before] = (displaced[change.before] or 0) + 1
      end
    end
  end
  table.sort(numbered)
  table.sort(empty)
  local added = {}
  for _, key in ipairs(numbered) do
    local value = changes[key].after
    if (displaced[value] or 0) > 0 then
      displaced[value] = displaced[value] - 1
    else
      table.insert(added, key)
    end
  end
  local is_only_growth = #empty > 0 and #added == #empty
  return is_only_growth and added or empty, is_only_growth
end

---@param positions integer[] Sorted.
---@param changes table<any, moth.internal.Change>
local function add_ranges(positions, changes)
  local is_sorted = true
  for key in pairs(changes) do
    if slots.is_range(key) then
      local offset = #positions - key.first + 1
      is_sorted = is_sorted and #positions == 0
      for position = key.first, key.last do
        positions[position + offset] = position
      end
    end
  end
  if not is_sorted then
    table.sort(positions)
  end
end

---@param changes table<moth.internal.Holder, table<any, moth.internal.Change>> Still in effect.
---@return moth.internal.Writes
function writes.sort_out(changes)
  local result = { changes = changes, assigned = {}, appended = {}, positions = {}, lengths = {} }
  for holder, by_key in pairs(changes) do
    local positions, is_only_growth, assigned = {}, false, {}
    if type(holder) == "table" then
      positions, is_only_growth = find_additions(by_key)
      add_ranges(positions, by_key)
    end
    if type(holder) == "table" and #positions > 0 then
      local values = {}
      for i, position in ipairs(positions) do
        values[i] = rawget(holder, position)
      end
      result.appended[holder], result.positions[holder] = values, positions
      result.lengths[holder] = rawlen(holder) - #positions
    end
    for key, change in pairs(by_key) do
      local is_addition = #positions > 0 and math.type(key) == "integer" and (is_only_growth or change.before == nil)
      if not is_addition and not slots.is_range(key) then
        assigned[key] = change.after == nil and writes.NOTHING or change.after
      end
    end
    result.assigned[holder] = assigned
  end
  return result
end

---@param changes table<moth.internal.Holder, table<any, moth.internal.Change>>
---@return fun(): moth.internal.Change?
function writes.each(changes)
  local list, index = {}, 0
  for _, by_key in pairs(changes) do
    for _, change in pairs(by_key) do
      list[#list + 1] = change
    end
  end
  return function()
    index = index + 1
    return list[index]
  end
end

---Chooses what a later run of the module must not see, lest `State = State or {}` find its own earlier result. Numbers
---that were there before stay, since they may be counters, and so does whatever the engine may have written.
---@param run moth.internal.TopLevel
function writes.choose_hidden(run)
  for change in writes.each(run.writes.changes) do
    local key, after = change.key, change.after
    if run.writes.assigned[change.holder][key] ~= nil then
      local is_own = heap.get_maker(after) == run.maker or heap.get_maker(key) == run.maker
      local is_plain = type(after) == "string" or type(after) == "boolean" or (math.type(after) and not change.before)
      local is_named = type(key) == "string" and (is_plain or math.type(after)) and run.source:find(key, 1, true) ~= nil
      change.is_hidden = is_own or (is_plain and is_named)
      change.is_setting = is_named and not is_plain and not change.is_relative and not next(run.writes.appended)
    end
  end
end

---@param earlier moth.internal.Writes
---@return moth.internal.Journal # Undo it to show the writes again.
function writes.hide(earlier)
  local journal = slots.new_journal()
  for change in writes.each(earlier.changes) do
    if change.is_setting then
      change.is_hidden = heap.is_identical(slots.get(change.holder, change.key), change.after)
    end
    if change.is_hidden then
      journal:set(change.holder, change.key, change.before)
    end
  end
  return journal
end

---@param changes table<moth.internal.Holder, table<any, moth.internal.Change>>
function writes.undo(changes)
  for change in writes.each(changes) do
    slots.set(change.holder, change.key, change.before)
  end
end

---Makes undone writes again, to lists that may have grown since.
---@param undone moth.internal.Writes
function writes.redo(undone)
  for holder, assigned in pairs(undone.assigned) do
    for key in pairs(assigned) do
      slots.set(holder, key, undone.changes[holder][key].after)
    end
  end
  for list, values in pairs(undone.appended) do
    for i, value in ipairs(values) do
      local position = undone.positions[list][i]
      rawset(list, rawget(list, position) == nil and position or rawlen(list) + 1, value)
    end
  end
end

return writes
