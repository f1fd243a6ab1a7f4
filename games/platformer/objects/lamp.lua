-- A checkpoint. Lighting it also restores the hero's hearts.
local Thing = require "objects.thing"
local effects = require "effects"
local sound = require "sound"

local clips = moth.animation.load_aseprite "images/lamp.json"

local Lamp = moth.object.new_class(Thing)

function Lamp:load()
  self:animate(clips, "dark")
  self:set_sensor(20, 160) -- tall, so that a glide does not miss it
  self.light = 0
end

function Lamp:on_contact(hero)
  if self.animator:get_state() == "dark" and hero.is_playing then
    self.animator:set_state "lit"
    self:tween(self, 0.5, { light = 52 }, { ease = "out_back" })
    self.scene:set_checkpoint(self.x, self.y)
    hero:heal()
    effects.burst("embers", self.x + 4, self.y - 19, 16)
    sound.play "lamp"
  end
end

function Lamp:draw(x, y)
  self:draw_sprite(x, y)
  effects.glow(x + 4.5, y - 19, self.light, 0.33)
end

return Lamp
