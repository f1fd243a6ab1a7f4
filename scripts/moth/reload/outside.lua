-- Merges edits to what a module writes outside itself: globals, other modules' tables and their variables.
local lists = require "moth.reload.lists"
local slots = require "moth.reload.slots"
local writes = require "moth.reload.writes"

local outside = {}

local NONE = {}

---@param change moth.internal.Change?
---@return number? # How much it added to a number.
local function get_step(change)
  return change and math.type(change.before) and math.type(change.after) and change.after - change.before or nil
end

---@param run moth.internal.TopLevel
---@param change moth.internal.Change?
---@return boolean
local function counts_a_list(run, change)
  for list, values in pairs(change and run.writes.appended or NONE) do
    if change and change.before == run.writes.lengths[list] and get_step(change) == #values then
      return true
    end
  end
  return false
end

---A number that the module adds to, such as a count, has already had the old source's share added.
---@param merge moth.internal.Merge
---@param first moth.internal.Change?
---@param old moth.internal.Change?
---@param new moth.internal.Change?
---@return boolean is_counter
local function merge_counter(merge, first, old, new)
  local old_step, new_step = get_step(old), get_step(new)
  if not old or not old_step or (new and not new_step) then
    return false
  end
  for _, filing in pairs(merge.filings) do
    if filing.counter == old then
      return true -- it moves as entries are filed
    end
  end
  local is_length = counts_a_list(merge.old, old)
  local is_relative = first and (first.is_relative or (get_step(first) == old_step and first.after ~= old.after))
  if not is_length and not is_relative then
    return false
  end
  local growth = (new_step or 0) - old_step
  local value = slots.get(old.holder, old.key) + growth
  if new then
    new.is_relative = true
    -- Ids that the new run has handed out must not be handed out again.
    if not is_length and growth > 0 and (merge.added_numbers[new.after] or merge.added_numbers[new.after - 1]) then
      value = new.after
    end
  end
  merge.journal:set(old.holder, old.key, value)
  return true
end

---@param merge moth.internal.Merge
---@param holder moth.internal.Holder
---@param first table<any, moth.internal.Change> What the module wrote to it last time.
local function merge_holder(merge, holder, first)
  local olds, news = merge.old.writes.assigned[holder] or NONE, merge.new.writes.assigned[holder] or NONE
  local old_changes, new_changes = merge.old.writes.changes[holder] or NONE, merge.new.writes.changes[holder] or NONE
  for key in pairs(news) do
    local old_key = merge.match.origins[key] or merge.new.predecessors[key] or key
    local old, new = olds[old_key] ~= nil and old_changes[old_key] or nil, new_changes[key]
    if not old then
      merge.journal:set(holder, merge:get_image(key), merge:get_image(new.after))
    elseif not merge_counter(merge, first[key], old, new) then
      merge:merge_slot(holder, merge.live[old_key] or key, old.after, new.after)
    end
  end
  for key in pairs(olds) do
    local old, live_key = old_changes[key], merge.live[key] or key
    if news[merge.match.partners[key] or merge.replacements[key] or key] == nil then
      local was_hidden = first[live_key] and first[live_key].is_hidden
      if not merge_counter(merge, first[key], old, nil) and was_hidden and not lists.leave_shared(merge, old.after) then
        merge.journal:set(holder, live_key, first[live_key].before)
      end
    end
  end
end

---@param merge moth.internal.Merge
---@param base moth.internal.Baseline
function outside.merge(merge, base)
  local holders = {}
  for _, run in ipairs { merge.old, merge.new } do
    for change in writes.each(run.writes.changes) do
      holders[change.holder] = true
    end
  end
  for holder in pairs(holders) do
    merge_holder(merge, holder, base.writes.changes[holder] or NONE)
    if merge.old.writes.appended[holder] or merge.new.writes.appended[holder] then
      lists.merge_appended(merge, holder --[[@as table]])
    end
  end
end

return outside
