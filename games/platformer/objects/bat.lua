-- Flies a figure of eight around where it was placed.
local Enemy = require "objects.enemy"

local LAP_SECONDS = 5
local SWOOP = 10

local clips = moth.animation.load_aseprite "images/bat.json"

local Bat = moth.object.new_class(Enemy)

function Bat:load(placed)
  self:animate(clips, "fly")
  self:set_sensor(12, 10)
  self.origin_y = 17
  self.home_x, self.home_y, self.reach, self.phase = self.x, self.y, placed.properties.reach or 40, 0
end

function Bat:roam(dt)
  self.phase = self.phase + dt / LAP_SECONDS * 2 * math.pi
  self.x = self.home_x + math.sin(self.phase) * self.reach
  self.y = self.home_y + math.sin(self.phase * 2) * SWOOP
end

return Bat
