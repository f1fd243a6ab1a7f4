-- Shows one cell of the circuit.
local art = require "art"

local graphics = moth.graphics

local TURN_SECONDS, QUARTER = 0.18, math.pi / 2
local COLD = { 0.33, 0.38, 0.55 }

local Tile = moth.object.new_class()

---@param cell puzzle.Cell
---@param size number
function Tile:load(cell, size)
  self.cell, self.size, self.angle, self.warmth = cell, size, cell.turns * QUARTER, 0
end

---@param turns integer
function Tile:turn(turns)
  self.cell.turns = self.cell.turns + turns
  self:tween(self, TURN_SECONDS, { angle = self.cell.turns * QUARTER }, { ease = "out_back" })
end

function Tile:update(dt)
  self.warmth = self.warmth + ((self.cell.is_lit and 1 or 0) - self.warmth) * 10 * dt
end

function Tile:draw(x, y, angle)
  local cell, size, warmth = self.cell, self.size, self.warmth
  local function stamp(image, turn, zoom)
    graphics.draw(image, x, y, angle + turn * QUARTER, zoom * size / art.SIZE, nil, art.SIZE / 2, art.SIZE / 2)
  end
  local function mix(channel)
    return COLD[channel] + (art.WARM[channel] - COLD[channel]) * warmth
  end

  graphics.set_color(0.5, 0.6, 1, self.scene.hovered == self and 0.24 or 0.1)
  graphics.rectangle("fill", x - size / 2 + 2, y - size / 2 + 2, size - 4, size - 4, size / 8)
  graphics.set_depth(1)
  graphics.set_color(mix(1), mix(2), mix(3))
  for _, side in ipairs(cell.wires) do
    stamp(art.wire, side, 1)
  end
  local is_source = cell == self.scene.circuit.source
  if is_source or #cell.wires == 1 then
    stamp(is_source and art.source or art.lamp, 0, 1)
    graphics.set_depth(2)
    graphics.set_blend "add"
    graphics.set_color(1, 0.6, 0.2, 0.7 * warmth)
    stamp(art.glow, 0, 2)
    graphics.set_blend "alpha"
  end
end

return Tile
