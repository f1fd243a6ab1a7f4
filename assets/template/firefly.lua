local graphics = moth.graphics

local DRIFT = 45 -- pixels a second

local Firefly = moth.object.new_class()
Firefly.tags = { "firefly" }
Firefly.response = "cross"

function Firefly:load()
  self.heading, self.glow = math.random() * 2 * math.pi, 0
  self:set_body(-8, -8, 16, 16, { kind = "sensor" })
  self:tween(self, 0.6, { glow = 1 }, { ease = "out_quad" })
end

function Firefly:update(dt)
  self.heading = self.heading + (math.random() - 0.5) * 12 * dt
  self.vx, self.vy = math.cos(self.heading) * DRIFT, math.sin(self.heading) * DRIFT
  self:wrap(0, 0, moth.window.get_size())
end

function Firefly:draw(x, y)
  graphics.set_color(0.9, 1, 0.4, 0.06)
  for radius = 6, 26, 2 do
    graphics.circle("fill", x, y, radius * radius / 26 * self.glow)
  end
  graphics.set_color(1, 1, 0.8)
  graphics.circle("fill", x, y, 3.5 * self.glow)
end

return Firefly
