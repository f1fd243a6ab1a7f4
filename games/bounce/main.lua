-- Three ways to bounce: a pixel moved by hand, a sprite that a scene moves, and a crowd that a pool moves.
local graphics, input = moth.graphics, moth.input

local PIXEL_SPEED = 120 -- along each axis, in pixels a second
local BALL_SPEED = 300
local BALL_RADIUS = 36
local GEM_SPEED = 140 -- at most
local COUNTS = { 0, 10, 100, 1000, 10000, 100000 }
local CAPS = { 10, 20, 30, 60, 144, false }
local SPEEDS = { 0.25, 0.5, 1, 2, 4 }
local WIDTH, HEIGHT = 960, 540

local hud = require "hud"

local gem_images = graphics.load_image("art/gems.png"):new_grid(16, 16)

input.bind {
  more = { "key:up", "pad:dpup" },
  fewer = { "key:down", "pad:dpdown" },
  raise_cap = { "key:right", "pad:dpright" },
  lower_cap = { "key:left", "pad:dpleft" },
  faster = { "key:x", "pad:rightshoulder" },
  slower = { "key:z", "pad:leftshoulder" },
}

local Ball = moth.object.new_class()
Ball.image = graphics.load_image "art/ball.png"
Ball.response = "bounce"
Ball.origin_x, Ball.origin_y, Ball.scale_x, Ball.scale_y = 18, 18, BALL_RADIUS / 18, BALL_RADIUS / 18
Ball.depth = 1

function Ball:load()
  self:set_body(-BALL_RADIUS, -BALL_RADIUS, 2 * BALL_RADIUS, 2 * BALL_RADIUS)
  self.vx, self.vy, self.distance = 4, 3, 0
end

function Ball:update(dt)
  -- Bounces choose the direction. The speed is set in every tick, so that an edit to it shows at once.
  local factor = BALL_SPEED / math.sqrt(self.vx ^ 2 + self.vy ^ 2)
  self.vx, self.vy = self.vx * factor, self.vy * factor
  self.distance = self.distance + BALL_SPEED * dt
end

---Moves along one axis, between 0 and `limit`.
local function bounce(position, direction, distance, limit)
  position = position + direction * distance
  if position < 0 then
    return -position, 1
  elseif position > limit then
    return 2 * limit - position, -1
  end
  return position, direction
end

---The entry of `choices` beside the current one, in the direction of whichever action was pressed.
local function choose(choices, current, previous_action, next_action)
  local step = input.was_pressed(next_action) and 1 or input.was_pressed(previous_action) and -1 or 0
  for index, choice in ipairs(choices) do
    if choice == current and choices[index + step] ~= nil then
      return choices[index + step]
    end
  end
  return current
end

local Room = moth.scene.new_class()

function Room:load()
  self.world:add(-10, 0, 10, HEIGHT)
  self.world:add(WIDTH, 0, 10, HEIGHT)
  self.world:add(0, -10, WIDTH, 10)
  self.world:add(0, HEIGHT, WIDTH, 10)
  self.pixel = { x = 200, y = 100, last_x = 200, last_y = 100, direction_x = 1, direction_y = 1 }
  self.ball = self:spawn(Ball, 300, 200)
  self.gems = graphics.new_pool { bounds = { 0, 0, WIDTH, HEIGHT }, edges = "bounce" }
  self:attach(self.gems)
  self.gem_ids = {}
  self:set_count(100)
end

function Room:set_count(count)
  while #self.gem_ids > count do
    self.gems:remove(table.remove(self.gem_ids))
  end
  while #self.gem_ids < count do
    local angle, speed = math.random() * 2 * math.pi, (0.3 + 0.7 * math.random()) * GEM_SPEED
    self.gem_ids[#self.gem_ids + 1] = self.gems:add {
      image = gem_images[math.random(#gem_images)],
      x = math.random(32, WIDTH - 32),
      y = math.random(32, HEIGHT - 32),
      vx = math.cos(angle) * speed,
      vy = math.sin(angle) * speed,
      scale = 2,
    }
  end
end

function Room:update(dt)
  local pixel = self.pixel
  pixel.last_x, pixel.last_y = pixel.x, pixel.y
  pixel.x, pixel.direction_x = bounce(pixel.x, pixel.direction_x, PIXEL_SPEED * dt, WIDTH - 1)
  pixel.y, pixel.direction_y = bounce(pixel.y, pixel.direction_y, PIXEL_SPEED * dt, HEIGHT - 1)

  self:set_count(choose(COUNTS, #self.gem_ids, "fewer", "more"))
  moth.window.set_max_fps(choose(CAPS, moth.window.get_max_fps() or false, "lower_cap", "raise_cap") or nil)
  moth.clock.set_speed(choose(SPEEDS, moth.clock.get_speed(), "slower", "faster"))
end

function Room:draw(alpha)
  graphics.draw(graphics.load_image "art/sky.png", 0, 0, 0, 2)

  -- A frame lies between two ticks. The scene allows for that in what it draws; by hand it goes like this.
  local pixel = self.pixel
  local x, y = pixel.last_x + (pixel.x - pixel.last_x) * alpha, pixel.last_y + (pixel.y - pixel.last_y) * alpha
  graphics.set_depth(2)
  graphics.point(x, y)
  graphics.set_color(1, 0.83, 0.37)
  graphics.circle("line", x + 0.5, y + 0.5, 9)
  graphics.text("one pixel", x + 14, y - 9)
end

function Room:draw_screen()
  hud.draw(self)
end

function moth.load()
  moth.scene.switch(Room)
end
