-- Randomness that depends only on its arguments, so that editing one drawing never changes another.
local noise = {}

---A number from 0 up to 1 for each pair of integers.
---@param x integer
---@param y? integer
---@param seed? integer
---@return number
function noise.at(x, y, seed)
  local bits = x * 0x9e3779b97f4a7c15 + (y or 0) * 0xc2b2ae3d27d4eb4f + (seed or 0) * 0x165667b19e3779f9 + 1
  bits = (bits ~ bits >> 30) * 0xbf58476d1ce4e5b9
  bits = (bits ~ bits >> 27) * 0x94d049bb133111eb
  return ((bits ~ bits >> 31) >> 11) / (1 << 53)
end

---Smooth noise from 0 to 1, with a bump about every unit.
---@param x number
---@param y number
---@param seed? integer
---@param period? integer Repeats along x after this many units.
---@return number
function noise.smooth(x, y, seed, period)
  local left, top = math.floor(x), math.floor(y)
  local across, down, right = x - left, y - top, left + 1
  across, down = across * across * (3 - 2 * across), down * down * (3 - 2 * down)
  if period then
    left, right = left % period, right % period
  end
  local upper = noise.at(left, top, seed) * (1 - across) + noise.at(right, top, seed) * across
  local lower = noise.at(left, top + 1, seed) * (1 - across) + noise.at(right, top + 1, seed) * across
  return upper * (1 - down) + lower * down
end

---A stream of numbers: `random()` from 0 up to 1, `random(low, high)` an integer with both ends included.
---@param seed integer
---@return fun(low?: integer, high?: integer): any
function noise.new_random(seed)
  local count = 0
  return function(low, high)
    count = count + 1
    local value = noise.at(count, seed, 77)
    return low and low + math.floor(value * (high - low + 1)) or value
  end
end

local BAYER = { 0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5 }

---An ordered-dither offset between -0.5 and 0.5, to add to a level before it is rounded.
---@param x integer
---@param y integer
---@return number
function noise.dither(x, y)
  return (BAYER[y % 4 * 4 + x % 4 + 1] + 0.5) / 16 - 0.5
end

return noise
