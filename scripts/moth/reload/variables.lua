-- Makes a module's new functions share the variables of its live ones.
local heap = require "moth.native.heap"
local slots = require "moth.reload.slots"

local variables = {}

---@class moth.internal.Variable
---@field name string
---@field value any As the run left it.
---@field live_fn? function
---@field live_index? integer
---@field origin? moth.internal.Variable For a new run's variable, the old run's.
---@field is_taken? boolean

---@param functions function[]
---@param maker integer
---@return table<lightuserdata, moth.internal.Variable> # The variables that the run made, by id.
local function collect(functions, maker)
  local by_id = {}
  for _, fn in ipairs(functions) do
    for index, name, value in slots.each_upvalue(fn) do
      local id = debug.upvalueid(fn, index)
      if not by_id[id] and heap.get_maker(id) == maker then
        by_id[id] = { name = name, value = value }
      end
    end
  end
  return by_id
end

---@param fn function
---@return table<string, integer>
local function get_indices(fn)
  local indices = {}
  for index, name in slots.each_upvalue(fn) do
    indices[name] = index
  end
  return indices
end

---@param old moth.internal.Variable?
---@param new moth.internal.Variable?
local function pair(old, new)
  if old and new and not old.is_taken and not new.is_taken then
    old.is_taken, new.is_taken, new.origin = true, true, old
  end
end

---@param by_id table<lightuserdata, moth.internal.Variable>
---@return table<string, moth.internal.Variable|false> # False where the name is not unique.
local function get_unpaired(by_id)
  local by_name = {}
  for _, variable in pairs(by_id) do
    if not variable.is_taken then
      by_name[variable.name] = by_name[variable.name] == nil and variable
    end
  end
  return by_name
end

---Variables are paired by function and name, and failing that by a name that is unique in the file.
---@param merge moth.internal.Merge
---@param old_functions function[] Those that have a live counterpart.
---@param new_functions function[]
function variables.merge(merge, old_functions, new_functions)
  local olds, news = collect(old_functions, merge.old.maker), collect(new_functions, merge.new.maker)
  for _, fn in ipairs(old_functions) do
    local live_fn, partner = merge.live[fn], merge.match.partners[fn]
    local live_indices, new_indices = get_indices(live_fn), partner and get_indices(partner) or {}
    for index, name in slots.each_upvalue(fn) do
      local old = olds[debug.upvalueid(fn, index)]
      if old and live_indices[name] then
        old.live_fn, old.live_index = live_fn, live_indices[name]
        pair(old, new_indices[name] and news[debug.upvalueid(partner, new_indices[name])])
      end
    end
  end
  local unpaired = get_unpaired(olds)
  for name, new in pairs(get_unpaired(news)) do
    pair(unpaired[name] and unpaired[name].live_fn and unpaired[name] or nil, new or nil)
  end

  for _, fn in ipairs(new_functions) do
    for index, _, value in slots.each_upvalue(fn) do
      local new = news[debug.upvalueid(fn, index)]
      if new and new.origin then
        debug.upvaluejoin(fn, index, new.origin.live_fn, new.origin.live_index)
      elseif new then
        debug.setupvalue(fn, index, merge:get_image(value))
      end
    end
  end
  for _, new in pairs(news) do
    if new.origin then
      merge:merge_slot(new.origin.live_fn, new.origin.live_index, new.origin.value, new.value)
    end
  end
end

return variables
