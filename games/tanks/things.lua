-- What stands on the field, and the shells that fly over it.
local graphics = moth.graphics

local SHELL_SPEED = 240

local field = require "field"

local CRATE, WALL, TREE, SHELL, SHADOW = table.unpack(graphics.load_image("art/props.png"):new_grid(56, 56))

local sparks = moth.particles.new {
  speed = { 40, 170 },
  lifetime = { 0.15, 0.4 },
  drag = 4,
  scale = { 2, 5 },
  colors = { { 1, 1, 1, 1 }, { 1, 0.83, 0.37, 1 }, { 0.69, 0.2, 0.25, 1 } },
}
local splinters = moth.particles.new {
  area = { 24, 20 },
  direction = -math.pi / 2,
  spread = 2,
  speed = { 60, 190 },
  lifetime = { 0.35, 0.6 },
  gravity = { 0, 600 },
  scale = { 3, 7 },
  spin = { -9, 9 },
  colors = { { 0.86, 0.69, 0.52, 1 }, { 0.36, 0.22, 0.25, 1 } },
}

local function scatter(emitter, count, thing)
  local x, y, scale = field.project(thing.x, thing.y)
  emitter:burst(count, x, y - 8 * scale)
end

local Thing = moth.object.new_class()
Thing.depth = "y"
Thing.shadow = 1

function Thing:load()
  self:set_body(-self.size / 2, -self.size / 2, self.size, self.size)
end

function Thing:draw(x, y)
  local screen_x, screen_y, scale = field.project(x, y)
  local image = self.animator and self.animator:get_frame() or self.image
  graphics.draw(image, screen_x, screen_y, 0, scale, scale, 28, 36)
  graphics.set_depth(-1) -- shadows lie under everything that stands
  graphics.draw(SHADOW, screen_x, screen_y, 0, scale * self.shadow, scale * self.shadow, 28, 36)
end

---What a shell does to it.
function Thing:hit() end

local Wall = moth.object.new_class(Thing)
Wall.image, Wall.size = WALL, 20

local Tree = moth.object.new_class(Thing)
Tree.image, Tree.size, Tree.shadow = TREE, 8, 0.9

local Crate = moth.object.new_class(Thing)
Crate.image, Crate.size, Crate.shadow = CRATE, 18, 0.8

function Crate:hit()
  scatter(splinters, 24, self)
  self:remove()
end

local Shell = moth.object.new_class(Thing)
Shell.image, Shell.shadow = SHELL, 0.2
Shell.response = "cross" -- it starts inside the tank that fired it

function Shell:load(tank)
  self:set_body(-2, -2, 4, 4, { kind = "sensor", layer = "shell", mask = "default" })
  self.tank, self.vx, self.vy = tank, math.cos(tank.facing) * SHELL_SPEED, math.sin(tank.facing) * SHELL_SPEED
end

function Shell:on_contact(other)
  if other ~= self.tank then
    other:hit(self.tank)
    self:remove()
  end
end

Shell.on_terrain = Shell.remove

function Shell:on_remove()
  scatter(sparks, 14, self)
end

return { Thing = Thing, Wall = Wall, Tree = Tree, Crate = Crate, Shell = Shell, sparks = sparks, splinters = splinters }
