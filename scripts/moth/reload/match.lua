-- Pairs the objects made by a run of the old source with those made by a run of the new, by the paths that lead to
-- them. Where an edit points a name at another object, paths disagree, and the most alike win.
local align = require "moth.reload.align"
local baseline = require "moth.reload.baseline"
local heap = require "moth.native.heap"
local likeness = require "moth.reload.likeness"
local slots = require "moth.reload.slots"

local match = {}

---@class moth.internal.Match
---@field partners table New objects by old ones.
---@field origins table Old objects by new ones.
---@field changed any[] The old objects that may differ from their partners.
---@field unedited table<table, true> The other old objects.
---@field crowds table[] Long old lists that are unedited through and through. Their members are not paired.
---@field orders table<table, table<integer, integer>> By old list, where its length was edited: see `align`.

local CROWD, MOST_RIVALS = 32, 4
local get_maker, is_alike, type = heap.get_maker, heap.is_alike, type

---@param list table
---@return integer # 0 if it has holes.
function match.get_length(list)
  local length = rawlen(list)
  for i = 1, length do
    if rawget(list, i) == nil then
      return 0
    end
  end
  return length
end

---@param list table
---@param run moth.internal.TopLevel
---@return string[]
local function describe_members(list, run)
  local descriptions = {}
  for i = 1, rawlen(list) do
    descriptions[i] = likeness.describe_member(rawget(list, i), run)
  end
  return descriptions
end

---@alias moth.internal.Offer fun(old_value: any, new_value: any)

---Walks both runs side by side.
---@param old moth.internal.TopLevel
---@param new moth.internal.TopLevel
---@param found moth.internal.Match
---@param offer moth.internal.Offer
---@return fun(old_object: any, new_object: any) offer_contents
local function start_walk(old, new, found, offer)
  local function offer_lists(a, b)
    if rawlen(a) ~= rawlen(b) then
      found.orders[a] = align(describe_members(a, old), describe_members(b, new))
    end
    local order = found.orders[a]
    for j = 1, rawlen(b) do
      local i = j
      if order then
        i = order[j]
      end
      offer(i and rawget(a, i), rawget(b, j))
    end
  end

  ---@param listed integer How many numbered entries have been dealt with.
  local function offer_fields(a, b, listed)
    local has_own_keys = false
    for key, value in next, a do
      if type(key) == "string" then
        offer(value, rawget(b, key))
      elseif not math.type(key) or key < 1 or key > listed then
        has_own_keys = has_own_keys or get_maker(key) == old.maker
        offer(value, rawget(b, key))
      end
    end
    if has_own_keys then
      local old_keys, new_keys = baseline.get_own_keys(a, old.maker), baseline.get_own_keys(b, new.maker)
      offer_lists(old_keys, new_keys)
      for j, key in ipairs(new_keys) do
        local i = (found.orders[old_keys] or { [j] = j })[j]
        offer(i and rawget(a, old_keys[i]), rawget(b, key))
      end
    end
  end

  for _, name in ipairs(old.local_names) do
    offer(old.locals[name], new.locals[name])
  end
  offer(old.value, new.value)
  for holder, values in pairs(old.writes.assigned) do
    offer_fields(values, new.writes.assigned[holder] or {}, 0)
  end
  for list, values in pairs(old.writes.appended) do
    offer_lists(values, new.writes.appended[list] or {})
  end
  for _, call in ipairs(new.calls) do
    for i = 1, call.earlier and call.count or 0 do
      offer(call.earlier[i], call[i])
    end
  end

  return function(a, b)
    if type(a) == "function" then
      local values = {}
      for _, name, value in slots.each_upvalue(b) do
        values[name] = value
      end
      for _, name, value in slots.each_upvalue(a) do
        offer(value, values[name])
      end
    elseif type(a) == "table" then
      offer(debug.getmetatable(a), debug.getmetatable(b))
      local is_list = match.get_length(a) == rawlen(a) and match.get_length(b) == rawlen(b)
      if is_list then
        offer_lists(a, b)
      end
      offer_fields(a, b, is_list and rawlen(a) or 0)
    end
  end
end

---@param old moth.internal.TopLevel
---@param new moth.internal.TopLevel
---@param skips_crowds boolean
---@param decide fun(a: any, b: any, found: moth.internal.Match): boolean Whether to follow a pair at once.
---@param choose? fun(): any, any Gives a pair that was put off, when there is no other to follow.
---@return moth.internal.Match
local function walk(old, new, skips_crowds, decide, choose)
  local partners, origins, queue, count, done = {}, {}, {}, 0, 0
  local found = { partners = partners, origins = origins, changed = {}, unedited = {}, crowds = {}, orders = {} }
  local old_maker, new_maker = old.maker, new.maker

  local function follow(a, b)
    if not partners[a] and not origins[b] then
      partners[a], origins[b] = b, a
    end
    queue[count + 1], queue[count + 2], count = a, b, count + 2
  end

  local offer_contents = start_walk(old, new, found, function(a, b)
    local is_pair = type(a) == type(b) and get_maker(a) == old_maker and get_maker(b) == new_maker
    if is_pair and not rawequal(partners[a], b) and decide(a, b, found) then
      follow(a, b)
    end
  end)
  while true do
    while done < count do
      local a, b = queue[done + 1], queue[done + 2]
      done = done + 2
      if type(a) == "table" and is_alike(a, b, partners) then
        found.unedited[a] = true
      elseif skips_crowds and type(a) == "table" and rawlen(a) > CROWD and is_alike(a, b, partners, true) then
        found.unedited[a], found.crowds[#found.crowds + 1] = true, a
      else
        found.changed[#found.changed + 1] = a
        offer_contents(a, b)
      end
    end
    local a, b = (choose or function() end)()
    if not a then
      return found
    elseif not partners[a] and not origins[b] then
      follow(a, b)
    end
  end
end

---@param old moth.internal.TopLevel
---@param new moth.internal.TopLevel
---@param skips_crowds boolean
---@return moth.internal.Match
function match.find(old, new, skips_crowds)
  -- First follow every path, to learn which objects have several suitors. Usually none has.
  local rivals, seen = {}, {}
  local found = walk(old, new, skips_crowds, function(a, b, so_far)
    local a_partner, b_origin = so_far.partners[a], so_far.origins[b]
    if not a_partner and not b_origin then
      return true
    elseif seen[a] and seen[a][b] then
      return false
    end
    seen[a] = seen[a] or {}
    seen[a][b], rivals[a], rivals[b] = true, (rivals[a] or 0) + 1, (rivals[b] or 0) + 1
    rivals[a_partner or a], rivals[b_origin or b] = rivals[a_partner or a] or 0, rivals[b_origin or b] or 0
    return rivals[a] <= MOST_RIVALS and rivals[b] <= MOST_RIVALS
  end)
  if not next(rivals) then
    return found
  end

  local waiting, sorted, offered = {}, 0, {}
  local function put_off(a, b, so_far)
    if so_far.partners[a] or so_far.origins[b] then
      return false
    elseif not rivals[a] and not rivals[b] then
      return true
    end
    offered[a] = offered[a] or {}
    if not offered[a][b] then
      local score = likeness.compare(likeness.describe_member(a, old), likeness.describe_member(b, new))
      if type(a) == "function" and likeness.get_name(a, old) == (likeness.get_name(b, new) or false) then
        score = score + 2
      end
      offered[a][b] = { a, b, score = score - #waiting * 1e-9 }
      waiting[#waiting + 1] = offered[a][b]
    end
    offered[a][b].score = offered[a][b].score + 0.3 -- each path is a vote
    return false
  end
  return walk(old, new, skips_crowds, put_off, function()
    if #waiting > sorted + sorted // 100 then
      table.sort(waiting, function(one, other)
        return one.score < other.score
      end)
    end
    local best = table.remove(waiting) or {}
    sorted = #waiting
    return best[1], best[2]
  end)
end

return match
