-- Pairs the entries of two versions of a list, in order, as a diff pairs lines.
local likeness = require "moth.reload.likeness"

local MOST_COMPARED, MOST_WEIGHED = 250000, 2500

---Any pair is better than none, and one exact pair is better than two rough ones.
---@param old string
---@param new string
---@param is_weighed boolean
---@return number
local function score(old, new, is_weighed)
  return old == new and 4 or 1 + (is_weighed and likeness.compare(old, new) * 0.9 or 0)
end

---@param old string[]
---@param new string[]
---@return table<integer, integer> origins For each new entry that has one, the position of its old self.
return function(old, new)
  local origins, first, old_last, new_last = {}, 1, #old, #new
  while first <= old_last and old[first] == new[first] do
    origins[first], first = first, first + 1
  end
  while old_last >= first and new_last >= first and old[old_last] == new[new_last] do
    origins[new_last], old_last, new_last = old_last, old_last - 1, new_last - 1
  end
  local cost = (old_last - first + 1) * (new_last - first + 1)
  if cost > MOST_COMPARED then
    for i = first, math.min(old_last, new_last) do
      origins[i] = i
    end
    return origins
  end

  local best = { [old_last + 1] = {} } -- the score of old[i..] against new[j..]
  for i = old_last, first, -1 do
    local row, below = {}, best[i + 1]
    for j = new_last, first, -1 do
      local paired = (below[j + 1] or 0) + score(old[i], new[j], cost <= MOST_WEIGHED)
      row[j] = math.max(paired, below[j] or 0, row[j + 1] or 0)
    end
    best[i] = row
  end
  local i, j = first, first
  while i <= old_last and j <= new_last do
    if best[i][j] == (best[i + 1][j + 1] or 0) + score(old[i], new[j], cost <= MOST_WEIGHED) then
      origins[j], i, j = i, i + 1, j + 1
    elseif best[i][j] == best[i + 1][j] then
      i = i + 1
    else
      j = j + 1
    end
  end
  return origins
end
