-- Rising air, which lifts a gliding hero. In Tiled it is a rectangle.
local Thing = require "objects.thing"

local STREAK_SPEED = 130

local streak = moth.graphics.load_image "images/streak.png"

local Updraft = moth.object.new_class(Thing)

function Updraft:load(placed)
  self.width, self.height = placed.width, placed.height
  self:set_sensor(self.width, self.height)
end

function Updraft:on_contact(hero)
  hero.lift = 0.05
end

function Updraft:draw(x, y)
  local time = moth.clock.get_time()
  for i = 1, self.height // 5 do
    local risen = (time * STREAK_SPEED * (0.8 + i % 3 * 0.2) + i * 47) % self.height
    local across = (i * 0.618 % 1 - 0.5) * (self.width - 8) + math.sin(risen / 18 + i) * 3
    moth.graphics.set_color(1, 0.96, 0.85, math.min(0.7, risen / 40, (self.height - risen) / 40))
    moth.graphics.draw(streak, x + across, y - risen, 0, 1, 1 + i % 2)
  end
end

return Updraft
