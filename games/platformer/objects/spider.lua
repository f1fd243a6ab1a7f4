-- Lets itself down on a thread and climbs back. It cannot be beaten.
local Thing = require "objects.thing"

local DROP_SECONDS = 1.6

local clips = moth.animation.load_aseprite "images/spider.json"

local Spider = moth.object.new_class(Thing)

function Spider:load(placed)
  self:animate(clips, "hang")
  self:set_sensor(10, 14)
  self.origin_y, self.roof = 17, self.y - 16
  local bottom = { y = self.y + (placed.properties.drop or 48) }
  self:tween(self, DROP_SECONDS, bottom, { mode = "ping_pong", ease = "in_out_cubic", delay = self.x % 5 * 0.2 })
end

function Spider:on_contact(hero)
  hero:hurt(self.x)
end

function Spider:draw(x, y)
  moth.graphics.set_color(0.62, 0.72, 0.85, 0.7)
  moth.graphics.rectangle("fill", x - 0.5, self.roof, 1, y - self.roof - 12)
  moth.graphics.set_color(1, 1, 1)
  self:draw_sprite(x, y)
end

return Spider
