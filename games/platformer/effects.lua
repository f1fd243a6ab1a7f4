-- Particles and lamplight.
local graphics = moth.graphics

local UP = -math.pi / 2
local FIRE = { { 1, 0.96, 0.75, 1 }, { 1, 0.83, 0.37, 1 }, { 0.89, 0.38, 0.24, 0 } }

local glow = graphics.load_image "images/glow.png"
local puff = graphics.load_image "images/puff.png"
local twinkle = graphics.load_image "images/twinkle.png"

local BURSTS = {
  dust = {
    image = puff,
    lifetime = { 0.25, 0.4 },
    speed = { 20, 50 },
    direction = UP,
    spread = 3.4,
    drag = 5,
    scales = { 0.7, 0.9, 0.2 },
    colors = { { 0.86, 0.92, 0.96, 0.8 }, { 0.62, 0.72, 0.85, 0.3 } },
  },
  scales = {
    lifetime = { 0.5, 0.9 },
    speed = { 5, 40 },
    area = { 6, 6 },
    gravity = { 0, 30 },
    drag = 2,
    colors = { { 1, 0.96, 0.75, 1 }, { 0.98, 0.75, 0.82, 1 }, { 0.86, 0.5, 0.71, 0 } },
  },
  splash = {
    image = twinkle,
    lifetime = { 0.4, 0.7 },
    speed = { 60, 150 },
    direction = UP,
    spread = 1.1,
    gravity = { 0, 420 },
    colors = { { 0.69, 0.96, 0.88, 1 }, { 0.3, 0.8, 0.75, 0.6 } },
  },
  embers = {
    image = twinkle,
    lifetime = { 0.4, 0.8 },
    speed = { 20, 70 },
    gravity = { 0, -60 },
    drag = 4,
    colors = FIRE,
  },
  fireworks = {
    image = twinkle,
    lifetime = { 1, 2 },
    speed = { 40, 220 },
    gravity = { 0, 40 },
    drag = 2,
    colors = FIRE,
  },
}

local effects = {}

local emitters = {}

---Gives a new scene its emitters, and fills its air with motes.
---@param scene table A stage whose map is open.
---@param color number[] Of the motes.
function effects.start(scene, color)
  for name, options in pairs(BURSTS) do
    emitters[name] = moth.particles.new(options)
    scene:attach(emitters[name], 3)
  end
  local faded = { color[1], color[2], color[3], 0 }
  local motes = moth.particles.new {
    x = scene.width / 2,
    y = scene.height / 2,
    area = { scene.width, scene.height },
    rate = scene.width * scene.height / 8000,
    lifetime = { 3, 6 },
    speed = { 2, 8 },
    gravity = { -1, -1 },
    colors = { faded, color, faded, color, faded },
  }
  motes:update(3)
  scene:attach(motes, 3)
end

---@param name "dust"|"scales"|"splash"|"embers"|"fireworks"
---@param x number
---@param y number
---@param count integer
function effects.burst(name, x, y, count)
  emitters[name]:burst(count, x, y)
end

---Adds flickering firelight over everything around a point. Call it from an object's `draw`.
---@param x number
---@param y number
---@param radius number
---@param strength number
function effects.glow(x, y, radius, strength)
  local depth, scale = graphics.get_depth(), radius / 32 * (1 + math.sin(moth.clock.get_time() * 5 + x // 64) * 0.03)
  graphics.set_depth(4)
  graphics.set_blend "add"
  graphics.set_color(1, 0.52, 0.14, strength)
  graphics.draw(glow, x, y, 0, scale, scale, 32, 32)
  graphics.set_color(1, 1, 1)
  graphics.set_blend "alpha"
  graphics.set_depth(depth)
end

return effects
