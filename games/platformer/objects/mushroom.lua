-- A spring.
local Thing = require "objects.thing"
local effects = require "effects"
local sound = require "sound"

local BOUNCE_HEIGHT = 100

local clips = moth.animation.load_aseprite "images/mushroom.json"

local Mushroom = moth.object.new_class(Thing)

function Mushroom:load()
  self:animate(clips, "still")
  self:set_sensor(20, 13)
end

function Mushroom:on_contact(hero)
  if hero.last_vy > 0 and hero.last_y < self.y - 4 and hero.is_playing then
    hero:launch(BOUNCE_HEIGHT)
    self.animator:set_state "bounce"
    self.animator:restart()
    effects.burst("scales", self.x, self.y - 12, 10)
    sound.play "bounce"
  end
end

return Mushroom
