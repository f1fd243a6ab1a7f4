-- Only the backdrop: the game draws its ship and rocks itself.
local palette = require "common.palette"
local picture = require "common.picture"
local scenery = require "scenery"

local night, plum, aqua = palette.night, palette.plum, palette.aqua
local WARM, COLD = { night[1], night[2], plum[1], plum[2] }, { night[1], night[2], night[3], aqua[1] }

local space = picture.new(480, 270):fill(function(x, y)
  local swirl = scenery.cloud(x / 70, y / 70, 11) - 0.5
  local offset = (y - 250 + x * 0.46) / 95 + swirl * 1.5
  local density = math.exp(-offset ^ 2) * scenery.cloud(x / 45 + swirl * 2, y / 32, 4)
  return scenery.band(x / 480 + swirl < 0.6 and WARM or COLD, 1 + 4.1 * density, x, y, 0.6)
end)
scenery.add_stars(space, 300, 270)

local PLANET_X, PLANET_Y, RADIUS = 402, 206, 34
local function paint_ring(x, y)
  local across, down = x - PLANET_X, y - PLANET_Y
  local distance = math.sqrt((across * 0.96 - down * 0.28) ^ 2 + ((across * 0.28 + down * 0.96) * 4.2) ^ 2)
  local is_hidden = across * 0.28 + down * 0.96 < 0 and across ^ 2 + down ^ 2 < RADIUS ^ 2
  if distance > 46 and distance < 68 and math.abs(distance - 59) > 1.3 and not is_hidden then
    return night[across < 12 and distance < 59 and 4 or 3]
  end
end
space:ellipse(PLANET_X, PLANET_Y, RADIUS, RADIUS, function(x, y)
  local across, down = (x - PLANET_X) / RADIUS, (y - PLANET_Y) / RADIUS
  local light = -0.7 * across - 0.6 * down + 0.3 * math.sqrt(math.max(0, 1 - across ^ 2 - down ^ 2))
  local belts = 0.3 * math.sin((down + across * 0.29) * 13)
  return scenery.band({ night[1], night[2], aqua[1], aqua[2] }, 2.1 + 1.9 * light + belts, x, y)
end)
space:fill(paint_ring):save "games/asteroids/art/space.png"

scenery.new_glow(32):save "games/asteroids/art/glow.png"
