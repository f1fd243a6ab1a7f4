-- The scene: one viewport for the world, parallax behind it, and a second viewport for the minimap.
local graphics = moth.graphics

local ZOOM = 2
local LAYERS = { -- from the back; a parallax of 1 would scroll with the world
  { path = "art/water.png", parallax = 0.2 },
  { path = "art/far.png", parallax = 0.35 },
  { path = "art/near.png", parallax = 0.6 },
}
local MAP_X, MAP_Y, MAP_ZOOM = 768, 12, 1 / 8

local reef = require "reef"
local swimmers = require "swimmers"

local BOUNDS = { 0, 0, reef.WIDTH, reef.HEIGHT }

local heading = { font = graphics.load_font(nil, 22) }
local centre = { width = 960, align = "center" }

local Sea = moth.scene.new_class()

function Sea:load()
  self.viewport = moth.viewport.new { bounds = BOUNDS, zoom = ZOOM, dead_zone = { 48, 32 }, smoothing = 0.15 }
  local map_box = { MAP_X, MAP_Y, reef.WIDTH * MAP_ZOOM, reef.HEIGHT * MAP_ZOOM }
  self.map = moth.viewport.new { screen = map_box, bounds = BOUNDS, zoom = MAP_ZOOM }
  self.rocks, self.pearls, self.found = {}, {}, 0

  self.world:add(-10, 0, 10, reef.HEIGHT)
  self.world:add(reef.WIDTH, 0, 10, reef.HEIGHT)
  self.world:add(0, -10, reef.WIDTH, 10)
  reef.for_each(function(letter, x, y, is_floor)
    if letter == "#" then
      table.insert(self.rocks, self.world:add(x - reef.CELL / 2, y - reef.CELL / 2, reef.CELL, reef.CELL))
      if is_floor and math.random() < 0.7 then
        self:spawn(swimmers.Plant, x + math.random(-6, 6), y - reef.CELL / 2)
      end
    elseif letter == "S" then
      self.target = self:spawn(swimmers.Submarine, x, y) -- a scene's viewport follows its target
    elseif letter == "o" then
      table.insert(self.pearls, self:spawn(swimmers.Pearl, x, y))
    elseif letter == "f" then
      local clip = math.random() < 0.5 and "orange_fish" or "pale_fish"
      for fish = 1, 4 do
        self:spawn(swimmers.Fish, x - math.random(60), y + fish * 9 - 22, clip)
      end
    end
  end)
end

function Sea:update()
  self.viewport:set_zoom(ZOOM) -- in every tick, so that an edit shows at once
  if moth.input.was_pressed "hide" then
    self.is_bare = not self.is_bare
  elseif self.found == #self.pearls and moth.input.was_pressed "restart" then
    moth.scene.switch(Sea)
  end
end

function Sea:draw()
  graphics.clear(0.08, 0.13, 0.24)
  for _, layer in ipairs(LAYERS) do
    local image = graphics.load_image(layer.path)
    graphics.set_viewport(self.viewport, layer.parallax)
    for x = 0, reef.WIDTH, (image:get_size()) do
      graphics.draw(image, x, 0)
    end
  end
  graphics.set_viewport(self.viewport)
  reef.draw()
end

---Everything here is in the world's coordinates, which the map's viewport shrinks.
function Sea:draw_map()
  graphics.set_viewport(self.map)
  graphics.set_color(0.04, 0.04, 0.11, 0.9)
  graphics.rectangle("fill", 0, 0, reef.WIDTH, reef.HEIGHT)
  graphics.set_color(0.25, 0.32, 0.54)
  for _, rock in ipairs(self.rocks) do
    graphics.rectangle("fill", rock:get_box())
  end
  graphics.set_color(0.39, 0.5, 0.7)
  graphics.rectangle("line", 0, 0, reef.WIDTH, reef.HEIGHT)
  graphics.set_color(0.98, 0.75, 0.82)
  for _, pearl in ipairs(self.pearls) do
    if not pearl:is_removed() then
      graphics.circle("fill", pearl.x, pearl.y, 16)
    end
  end
  graphics.set_color(0.69, 0.96, 0.88)
  graphics.rectangle("line", self.viewport:get_visible())
  graphics.set_color(1, 0.83, 0.37)
  graphics.circle("fill", self.target.x, self.target.y, 24)
  graphics.set_viewport()
end

function Sea:draw_screen()
  if self.is_bare then
    return
  end
  self:draw_map()
  graphics.set_color(0.04, 0.04, 0.11, 0.7)
  graphics.rectangle("fill", 12, 12, 184, 40)
  graphics.rectangle("fill", 0, 512, 960, 28)
  graphics.set_color(0.96, 0.91, 0.8)
  graphics.text(("Pearls  %d / %d"):format(self.found, #self.pearls), 24, 19, heading)
  local keys = "Steer: arrows, WASD or stick        Hide the panels: H or Back"
  graphics.text(self.found < #self.pearls and keys or "You found them all! Enter or Start dives again.", 0, 517, centre)
end

return Sea
