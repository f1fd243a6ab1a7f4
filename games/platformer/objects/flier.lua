-- A moth that circles a lantern, on the title screen and in the ending.
local Thing = require "objects.thing"
local coats = require "coats"
local effects = require "effects"
local progress = require "progress"

local clips = moth.animation.load_aseprite "images/hero.json"

local Flier = moth.object.new_class(Thing)

---@param radius number
---@param phase number
---@param coat? integer The hero's own by default.
function Flier:load(radius, phase, coat)
  self:animate(clips, "glide")
  self.center_x, self.center_y, self.radius, self.phase, self.coat = self.x, self.y, radius, phase, coat
  self:update(0)
end

function Flier:update(dt)
  self.phase = self.phase + dt * 50 / self.radius
  local sin, cos = math.sin(self.phase), math.cos(self.phase)
  self.x, self.y = self.center_x + sin * self.radius, self.center_y + cos * 8 + math.sin(self.phase * 3) * 4
  self.scale_x, self.depth = cos > 0 and 1 or -1, cos > 0 and 1 or -0.5
  if moth.clock.get_tick() % 8 == 0 then
    effects.burst("scales", self.x - self.scale_x * 7, self.y - 8, 1)
  end
end

function Flier:draw(x, y)
  coats.draw(self, x, y, self.coat or progress.get_coat())
end

return Flier
