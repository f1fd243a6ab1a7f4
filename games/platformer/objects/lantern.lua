-- The goal of a level.
local Thing = require "objects.thing"
local effects = require "effects"

local clips = moth.animation.load_aseprite "images/lantern.json"

local Lantern = moth.object.new_class(Thing)

function Lantern:load()
  self:animate(clips, "dark")
  self:set_sensor(44, 160)
  self.light = 0
end

function Lantern:kindle()
  self.animator:set_state "lit"
  self:tween(self, 1, { light = 120 }, { ease = "out_back" })
  self:every(0.2, function()
    effects.burst("embers", self.x, self.y - 33, 1)
  end)
end

function Lantern:on_contact(hero)
  if hero.is_playing then
    self:kindle()
    effects.burst("fireworks", self.x, self.y - 33, 70)
    self.scene:finish()
  end
end

function Lantern:draw(x, y)
  self:draw_sprite(x, y)
  effects.glow(x, y - 33, self.light, 0.33)
end

return Lantern
