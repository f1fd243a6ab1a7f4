-- Walks to and fro, and turns at walls, thorns and ledges.
local Enemy = require "objects.enemy"
local coats = require "coats"

local SPEED = 24

local clips = moth.animation.load_aseprite "images/beetle.json"
local found = {} -- refilled by each query, so that looking ahead makes no garbage

local Beetle = moth.object.new_class(Enemy)

function Beetle:load(placed)
  self:animate(clips, "walk")
  self:set_sensor(14, 10, "ground")
  self.coat, self.scale_x, self.vy = placed.properties.coat or 1, -1, 100
end

function Beetle:is_ground_at(x, y)
  return #self.scene.world:query_point(x, y, found, "ground") > 0
end

function Beetle:roam()
  local ahead = self.x + self.scale_x * 9
  if self:is_on_ground() and (self:is_ground_at(ahead, self.y - 3) or not self:is_ground_at(ahead, self.y + 2)) then
    self.scale_x = -self.scale_x
  end
  self.vx, self.vy = self.scale_x * SPEED, 100
end

function Beetle:draw(x, y)
  coats.draw(self, x, y, self.coat)
end

return Beetle
