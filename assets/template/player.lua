local graphics = moth.graphics

local SPEED = 320 -- pixels a second; change it while you play
local AGILITY = 6

local Player = moth.object.new_class()
Player.depth = 1

function Player:load()
  self.vx, self.vy = 0, 0
  self:set_body(-18, -14, 36, 28)
end

function Player:update(dt)
  local x, y = moth.input.get_vector("left", "right", "up", "down")
  self.vx = self.vx + (x * SPEED - self.vx) * AGILITY * dt
  self.vy = self.vy + (y * SPEED - self.vy) * AGILITY * dt
  self:wrap(0, 0, moth.window.get_size())
end

function Player:on_contact(other)
  if other:has_tag "firefly" and self.scene.time_left > 0 then
    other:remove()
    self.scene.score = self.scene.score + 1
    self.scene:add_firefly()
  end
end

-- x and y lie between the last two ticks, which keeps motion smooth on any monitor.
function Player:draw(x, y)
  local spread = 0.75 + 0.25 * math.cos(moth.clock.get_time() * 22)
  for side = -1, 1, 2 do
    local wing = side * spread
    graphics.set_color(0.72, 0.62, 0.78)
    graphics.polygon("fill", x, y - 2, x + 22 * wing, y + 5, x + 18 * wing, y + 17, x + 7 * wing, y + 19)
    graphics.set_color(0.96, 0.9, 0.82)
    graphics.polygon("fill", x, y - 7, x + 22 * wing, y - 19, x + 33 * wing, y - 15, x + 25 * wing, y + 5, x, y + 3)
    graphics.line(x, y - 10, x + 4 * side, y - 19, x + 8 * side, y - 22)
    graphics.set_color(0.85, 0.5, 0.35)
    graphics.circle("fill", x + 19 * wing, y - 7, 4)
  end
  graphics.set_color(0.55, 0.42, 0.4)
  graphics.polygon("fill", x, y - 13, x + 4, y - 8, x + 3, y + 9, x, y + 15, x - 3, y + 9, x - 4, y - 8)
end

return Player
