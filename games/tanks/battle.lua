-- The one scene: a field, and waves of enemies until the player is destroyed.
local graphics = moth.graphics

local ENEMIES_AT_FIRST, ENEMIES_AT_MOST = 3, 7
local SECONDS_BETWEEN_WAVES = 3
local PLAN = { -- a character for each 20 by 20 square: wall, crate or tree
  "....................",
  "....................",
  "T...................",
  "...##c........c##..T",
  "...#............#...",
  ".........cc.........",
  "......T......T......",
  ".c.................c",
  "........#cc#........",
  "..##c..........c##..",
  "....................",
  ".T................T.",
  "....................",
}

local field = require "field"
local tanks = require "tanks"
local things = require "things"

local CLASSES = { ["#"] = things.Wall, c = things.Crate, T = things.Tree }

local left = { font = graphics.load_font(nil, 20) }
local right = { font = left.font, width = 928, align = "right" }
local centre = { width = 960, align = "center" }
local banner = { font = graphics.load_font(nil, 44), width = 960, align = "center" }

local Battle = moth.scene.new_class()

function Battle:load()
  self.viewport = moth.viewport.new() -- for shaking
  self:attach(things.sparks, field.HEIGHT)
  self:attach(things.splinters, field.HEIGHT)
  self.world:add(-10, 0, 10, field.HEIGHT)
  self.world:add(field.WIDTH, 0, 10, field.HEIGHT)
  self.world:add(0, -10, field.WIDTH, 10)
  self.world:add(0, field.HEIGHT, field.WIDTH, 10)
  for row, line in ipairs(PLAN) do
    for column, letter in line:gmatch "()([^.])" do
      self:spawn(CLASSES[letter], column * 20 - 10, row * 20 - 10)
    end
  end
  self.player = self:spawn(tanks.Player, field.WIDTH / 2, field.HEIGHT - 30, -math.pi / 2)
  self.score, self.wave = 0, 0
  self:start_wave()
end

function Battle:start_wave()
  self.wave = self.wave + 1
  self.enemies_left = math.min(ENEMIES_AT_FIRST + self.wave - 1, ENEMIES_AT_MOST)
  for i = 1, self.enemies_left do
    self:spawn(tanks.Enemy, field.WIDTH * (i - 0.5) / self.enemies_left, 14)
  end
end

function Battle:on_destroyed(tank)
  if tank:is_a(tanks.Enemy) then
    self.score, self.enemies_left = self.score + 100, self.enemies_left - 1
    if self.enemies_left == 0 then
      self:after(SECONDS_BETWEEN_WAVES, self.start_wave)
    end
  end
end

function Battle:update()
  if self.player:is_dying() and moth.input.was_pressed "restart" then
    moth.scene.switch(Battle)
  end
end

function Battle:draw()
  graphics.set_depth(-2)
  graphics.draw(graphics.load_image "art/field.png", -8, -8, 0, 2) -- it has a margin, for shaking
end

function Battle:draw_screen()
  graphics.set_color(0.04, 0.04, 0.11, 0.7)
  graphics.rectangle("fill", 0, 512, 960, 28)
  for plate = 1, self.player.armour do
    graphics.set_color(0.3, 0.8, 0.75, plate <= self.player.armour - self.player.damage and 1 or 0.25)
    graphics.rectangle("fill", 78 + plate * 22, 15, 18, 14)
  end
  graphics.set_color(0.96, 0.91, 0.8)
  graphics.text("Armour", 16, 10, left)
  graphics.text(("Wave %d     Score %d"):format(self.wave, self.score), 16, 10, right)
  graphics.text("Drive: arrows, WASD or stick        Fire: Space or (A)", 0, 517, centre)
  if self.player:is_dying() then
    graphics.set_color(0.04, 0.04, 0.11, 0.7)
    graphics.rectangle("fill", 0, 210, 960, 110)
    graphics.set_color(1, 0.83, 0.37)
    graphics.text("Knocked out", 0, 224, banner)
    graphics.text("Enter or Start for another battle", 0, 284, centre)
  end
end

return Battle
