-- The submarine, and what lives on the reef.
local graphics = moth.graphics

local TOP_SPEED = 170 -- in pixels of the world a second
local AGILITY = 3.5 -- how quickly the submarine reaches the speed that is asked of it
local FISH_SPEED = 22

local GLOW = graphics.load_image "art/glow.png"
local frames = graphics.load_image("art/sprites.png"):new_grid(32, 32)

local function get_row(row)
  return { table.unpack(frames, row * 4 - 3, row * 4) }
end

local CLIPS = {
  submarine = { frames = get_row(1), duration = 0.06 },
  pearl = { frames = get_row(2), durations = { 0.9, 0.08, 0.12, 0.08 } },
  orange_fish = { frames = get_row(3), duration = 0.15 },
  pale_fish = { frames = get_row(4), duration = 0.15 },
  kelp = { frames = get_row(5), duration = 0.3 },
}
local CORALS = get_row(6)

local bubbles = moth.particles.new {
  image = graphics.load_image "art/bubble.png",
  speed = { 4, 18 },
  gravity = { 0, -40 },
  lifetime = { 0.6, 1.6 },
  colors = { { 1, 1, 1, 0.9 }, { 1, 1, 1, 0 } },
}
local glitter = moth.particles.new { speed = { 30, 110 }, drag = 4, lifetime = { 0.3, 0.8 }, scales = { 3, 0 } }

local Sprite = moth.object.new_class()
Sprite.origin_x, Sprite.origin_y = 16, 16

local Submarine = moth.object.new_class(Sprite)
Submarine.depth = 2

function Submarine:load()
  self:set_body(-13, -7, 26, 16)
  self.animator = moth.animation.new(CLIPS, "submarine")
  self.vx, self.vy, self.scale_x = 0, 0, 1
  self.scene:attach(bubbles, 1)
  self.scene:attach(glitter, 3)
end

function Submarine:update(dt)
  local x, y = moth.input.get_vector("left", "right", "up", "down")
  local share = 1 - math.exp(-AGILITY * dt)
  self.vx, self.vy = self.vx + (x * TOP_SPEED - self.vx) * share, self.vy + (y * TOP_SPEED - self.vy) * share
  if x ~= 0 then
    self.scale_x = x < 0 and -1 or 1
  end
  bubbles:set_position(self.x - 15 * self.scale_x, self.y + 2)
  bubbles:set_rate(2 + (math.abs(self.vx) + math.abs(self.vy)) / 8)
end

local Pearl = moth.object.new_class(Sprite)
Pearl.depth = 1

function Pearl:load()
  self:set_body(-8, -8, 16, 16, { kind = "sensor" })
  self.animator = moth.animation.new(CLIPS, "pearl")
  self:tween(self, 1.2, { origin_y = 20 }, { mode = "ping_pong", ease = "in_out_sine" })
end

function Pearl:on_contact()
  self:remove()
  self.scene.found = self.scene.found + 1
  glitter:burst(30, self.x, self.y)
end

function Pearl:draw(x, y)
  self:draw_sprite(x, y)
  graphics.set_color(1, 0.75, 0.82, 0.7)
  graphics.draw(GLOW, x, y - self.origin_y + 16, 0, 1, 1, 24, 24)
end

local Fish = moth.object.new_class(Sprite)

function Fish:load(clip)
  self.animator = moth.animation.new(CLIPS, clip)
  self.scale_x = 1
  self:every(3 + math.random(), function()
    self.scale_x = -self.scale_x
  end)
end

function Fish:update()
  self.vx = self.scale_x * FISH_SPEED
end

local Plant = moth.object.new_class(Sprite)
Plant.origin_y = 32

function Plant:load()
  self.image = CORALS[math.random(#CORALS + 3)]
  self.animator = not self.image and moth.animation.new(CLIPS, "kelp") or nil
end

return { Submarine = Submarine, Pearl = Pearl, Fish = Fish, Plant = Plant }
