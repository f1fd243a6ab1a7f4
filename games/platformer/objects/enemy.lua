-- A creature that hurts the hero, unless the hero comes down on top of it.
local Thing = require "objects.thing"
local effects = require "effects"
local sound = require "sound"

local REBOUND_HEIGHT = 40

local Enemy = moth.object.new_class(Thing)

function Enemy:on_contact(hero)
  if self.is_beaten then
    return
  elseif hero.last_vy > 0 and hero.last_y <= self.y - 5 then
    hero:launch(REBOUND_HEIGHT)
    self:beat()
  else
    hero:hurt(self.x)
  end
end

---Flips it on its back, to drop off the screen.
function Enemy:beat()
  self.is_beaten, self.response, self.depth = true, "cross", 3
  self.scale_y, self.origin_y, self.vx, self.vy = -1, 6, 0, -110
  self.animator:set_state "beaten"
  self:after(1.5, self.remove)
  self.scene.viewport:shake(4, 0.15)
  effects.burst("dust", self.x, self.y - 6, 8)
  sound.play "stomp"
end

function Enemy:update(dt)
  if self.is_beaten then
    self.vy = self.vy + 600 * dt
  else
    self:roam(dt)
  end
end

return Enemy
