-- Merges edits into lists, whose entries the game may have added to, removed or reordered.
local heap = require "moth.native.heap"
local ids = require "moth.reload.ids"

local lists = {}

---Finds the live position of each of an old run's entries.
---@param merge moth.internal.Merge
---@param list table Live.
---@param old table
---@param is_by_position boolean Whether an entry that is gone has been overwritten rather than removed.
---@return fun(index: integer): integer?
local function new_finder(merge, list, old, is_by_position)
  local found, claimed, positions = {}, {}, nil
  local function search(wanted)
    if not positions then
      positions = {}
      for position, value in next, list do
        if math.type(position) and value == value then
          positions[value] = positions[value] or {}
          table.insert(positions[value], position)
        end
      end
    end
    for _, position in ipairs(positions[wanted] or positions[merge.replacements[wanted]] or {}) do
      if not claimed[position] then
        return position
      end
    end
  end
  return function(index)
    if found[index] == nil then
      local value = rawget(old, index)
      local wanted = merge.live[value] or value
      local is_object = type(wanted) == "table" or type(wanted) == "function"
      local is_in_place = not claimed[index] and heap.is_identical(rawget(list, index), wanted)
      local position = is_in_place and index or ((is_object or not is_by_position) and search(wanted))
      found[index] = position or (is_by_position and not claimed[index] and index) or false
      claimed[found[index]] = true
    end
    return found[index] or nil
  end
end

---Applies edits to the entries that both runs have.
---@param merge moth.internal.Merge
---@param list table
---@param old table
---@param new table
---@param find fun(index: integer): integer?
---@return table<integer, true> dropped The live positions of entries that the edit removed.
---@return table<integer, integer> order
local function merge_entries(merge, list, old, new, find)
  local order, kept, dropped = merge.match.orders[old], {}, {}
  if not order then
    order = {}
    for j = 1, math.min(rawlen(old), rawlen(new)) do
      order[j] = j
    end
  end
  for j = 1, rawlen(new) do
    local i, value = order[j], rawget(new, j)
    if i then
      kept[i] = true
      local position = (type(value) == "function" or not merge:is_same(rawget(old, i), value)) and find(i)
      if position then
        merge:merge_slot(list, position, rawget(old, i), value)
      end
    end
  end
  for i = 1, rawlen(old) do
    if not kept[i] and find(i) then
      dropped[find(i)] = true
    end
  end
  return dropped, order
end

---A list that the module made.
---@param merge moth.internal.Merge
---@param list table
---@param old table
---@param new table
function lists.merge_own(merge, list, old, new)
  local length = rawlen(list)
  local has_holes = length < rawlen(old) and rawget(list, rawlen(old)) ~= nil
  local find = new_finder(merge, list, old, length == rawlen(old) or has_holes)
  local dropped, order = merge_entries(merge, list, old, new, find)
  if not merge.match.orders[old] then
    return
  end
  -- An added entry goes before the next one that is still there.
  local added_before, waiting = {}, {}
  for j = 1, rawlen(new) do
    if not order[j] then
      waiting[#waiting + 1] = merge:get_image(rawget(new, j))
    elseif #waiting > 0 and (find(order[j]) or math.huge) <= length then
      added_before[find(order[j])], waiting = waiting, {}
    end
  end
  added_before[length + 1] = waiting
  local result, count = {}, 0
  for position = 1, length + 1 do
    for _, value in ipairs(added_before[position] or {}) do
      count = count + 1
      result[count] = value
    end
    if position <= length and not dropped[position] then
      count = count + 1
      result[count] = rawget(list, position)
    end
  end
  for position = 1, math.max(count, length) do
    if not heap.is_identical(rawget(list, position), result[position]) then
      merge.journal:set(list, position, result[position])
    end
  end
end

---What the module put in another's list.
---@param merge moth.internal.Merge
---@param list table
function lists.merge_appended(merge, list)
  local old, new = merge.old.writes.appended[list] or {}, merge.new.writes.appended[list] or {}
  local dropped, order = merge_entries(merge, list, old, new, new_finder(merge, list, old, false))
  local positions, matched = merge.new.writes.positions[list], 0
  local filing = merge.filings[list]
  local is_sparse = positions and (positions[1] < 1 or positions[#positions] > rawlen(list) + #positions)
  local doomed = {}
  for position in pairs(dropped) do
    doomed[#doomed + 1] = position
  end
  table.sort(doomed)
  for i = #doomed, 1, -1 do
    if filing or is_sparse then
      merge.journal:set(list, doomed[i], nil)
    else
      merge.journal:remove(list, doomed[i])
    end
  end
  for j, value in ipairs(new) do
    if order[j] then
      matched = matched + 1
    elseif filing then
      ids.file(merge.journal, filing, list, merge:get_image(value))
    elseif is_sparse then
      merge.journal:set(list, positions[j], merge:get_image(value))
    else
      merge.journal:insert(
        list,
        math.max(1, math.min(positions[j] - matched, rawlen(list) + 1)),
        merge:get_image(value)
      )
    end
  end
end

---Takes the module's entries out of a list that it made and no longer makes, if others have added theirs.
---@param merge moth.internal.Merge
---@param old any
---@return boolean is_shared
function lists.leave_shared(merge, old)
  local list = merge.live[old]
  if type(list) ~= "table" or rawlen(old) == 0 then
    return false
  end
  local find, own = new_finder(merge, list, old, false), {}
  for i = 1, rawlen(old) do
    own[#own + 1] = find(i)
  end
  if #own == rawlen(list) then
    return false
  end
  table.sort(own)
  for i = #own, 1, -1 do
    merge.journal:remove(list, own[i])
  end
  return true
end

return lists
