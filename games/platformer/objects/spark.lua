-- The game's coin.
local Thing = require "objects.thing"
local effects = require "effects"
local sound = require "sound"

local clips = moth.animation.load_aseprite "images/spark.json"

local Spark = moth.object.new_class(Thing)

function Spark:load()
  self:animate(clips, "burn")
  self:set_sensor(14, 16)
  self.animator:update(self.x / 100) -- out of step with its neighbours
end

function Spark:on_contact()
  self.scene:add_sparks(1)
  effects.burst("embers", self.x, self.y - 6, 8)
  sound.play "spark"
  self:remove()
end

function Spark:draw(x, y)
  y = y - 2 + math.sin(moth.clock.get_time() * 3 + x / 20) * 1.5
  effects.glow(x, y - 5, 16, 0.3)
  self:draw_sprite(x, y)
end

return Spark
