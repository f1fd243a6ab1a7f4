-- Parts that several of the games' backgrounds share.
local noise = require "common.noise"
local palette = require "common.palette"
local picture = require "common.picture"

local scenery = {}

---A step of a ramp, dithered only where two steps meet, which leaves broad flat bands.
---@param colors integer[]
---@param level number
---@param x integer
---@param y integer
---@param softness? number The share of each band that is dithered; 0.4 by default.
---@return integer
function scenery.band(colors, level, x, y, softness)
  return palette.pick(colors, level + noise.dither(x, y) * (softness or 0.4))
end

---Three octaves of smooth noise, from 0 to 1.
---@param x number
---@param y number
---@param seed integer
---@param period? integer
---@return number
function scenery.cloud(x, y, seed, period)
  local total = 0
  for octave = 0, 2 do
    local scale = 1 << octave
    total = total + noise.smooth(x * scale, y * scale, seed + octave, period and period * scale) / scale
  end
  return total / 1.75
end

---@param sky assets.Picture
---@param count integer
---@param height integer How far down they reach.
function scenery.add_stars(sky, count, height)
  local random = noise.new_random(count)
  for i = 1, count do
    local x, y = random(0, sky.width - 1), random(0, height - 1)
    if i % 24 == 0 then
      sky:line(x - 1, y, x + 1, y, palette.night[5]):line(x, y - 1, x, y + 1, palette.night[5])
    end
    sky:set(x, y, palette.night[i % 24 == 0 and 8 or random(4, 6)])
  end
end

---Fills from a skyline down to the bottom.
---@param land assets.Picture
---@param skyline fun(x: integer): number
---@param paint assets.Paint
function scenery.add_ridge(land, skyline, paint)
  for x = 0, land.width - 1 do
    land:rectangle(x, skyline(x), 1, land.height, paint)
  end
end

---@param land assets.Picture
---@param x number The foot of the trunk.
---@param y number
---@param height number
---@param dark integer
---@param light integer
function scenery.add_pine(land, x, y, height, dark, light)
  local tier = math.max(3, height // 4)
  for row = 0, height - 1 do
    local reach = math.floor(row * 0.2 + row % tier / tier * math.min(row, height * 0.5) * 0.3)
    land:rectangle(x - reach, y - height + row, 2 * reach + 1, 1, dark)
    land:rectangle(x - reach, y - height + row, math.ceil(reach * (1 - row % tier / tier * 0.8)), 1, light)
  end
end

---A white halo that fades to nothing, for games to tint.
---@param size integer
---@return assets.Picture
function scenery.new_glow(size)
  return picture.new(size, size):fill(function(x, y)
    local distance = math.sqrt((x + 0.5 - size / 2) ^ 2 + (y + 0.5 - size / 2) ^ 2) / (size / 2)
    return distance < 1 and palette.fade(palette.white, (1 - distance) ^ 2) or nil
  end)
end

return scenery
