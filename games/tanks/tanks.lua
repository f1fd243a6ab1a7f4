-- The player's tank and the enemy's. The animator's state is the tank's state: idle, moving, shooting or dying.
local PLAYER_SPEED = 75 -- in units of the field a second
local ENEMY_SPEED = 38
local PLAYER_ARMOUR, ENEMY_ARMOUR = 5, 1 -- the hits that destroy it
local ENEMY_PATIENCE = 1.1 -- seconds between its decisions
local ENEMY_AGGRESSION = 0.5 -- the share of decisions in which it turns on the player
local WRECK_SECONDS = 2.5

local things = require "things"

local EIGHTH = math.pi / 4

-- A PCX has no transparency, so magenta stands for it. There is a row of 16 frames for each facing of each side.
local frames = moth.graphics.load_image("art/tanks.pcx", { color_key = { 1, 0, 1 } }):new_grid(56, 56)

local function new_clips(first_row)
  local function cut(first, last)
    local facings = {}
    for row = first_row, first_row + 7 do
      facings[#facings + 1] = { table.unpack(frames, row * 16 + first, row * 16 + last) }
    end
    return facings
  end
  return {
    idle = { facings = cut(1, 2), duration = 0.25 },
    moving = { facings = cut(3, 6), duration = 0.06 },
    shooting = { facings = cut(7, 9), durations = { 0.06, 0.08, 0.16 }, next = "idle" },
    dying = { facings = cut(10, 16), duration = 0.09, mode = "once" },
  }
end

local Tank = moth.object.new_class(things.Thing)
Tank.shadow = 1.1

function Tank:load(facing)
  self:set_body(-10, -10, 20, 20)
  self.animator = moth.animation.new(self.clips, "idle")
  self.animator:set_facing(facing)
  self.facing, self.damage = facing, 0
end

---Drives in the nearest of the eight directions to (x, y), or stands if that is (0, 0). Firing takes a moment.
function Tank:drive(x, y, is_firing)
  local animator, speed = self.animator, 0
  if animator:get_state() == "idle" or animator:get_state() == "moving" then
    if x ~= 0 or y ~= 0 then
      self.facing, speed = math.floor(math.atan(y, x) / EIGHTH + 0.5) % 8 * EIGHTH, self.speed
      animator:set_facing(self.facing)
    end
    animator:set_state(is_firing and "shooting" or speed > 0 and "moving" or "idle")
    if is_firing then
      self.scene:spawn(things.Shell, self.x + math.cos(self.facing) * 8, self.y + math.sin(self.facing) * 8, self)
    end
  end
  self.vx, self.vy = math.cos(self.facing) * speed, math.sin(self.facing) * speed
end

function Tank:is_dying()
  return self.animator:get_state() == "dying"
end

function Tank:hit(attacker)
  if self:is_dying() or attacker.clips == self.clips then
    return
  end
  self.damage = self.damage + 1
  self.color = { 1, 0.5, 0.35, 1 }
  self:tween(self.color, 0.3, { 1, 1, 1 })
  self.scene.viewport:shake(5, 0.25)
  if self.damage >= self.armour then
    self.animator:set_state "dying"
    self.body:set_layer "wreck" -- shells pass over it
    self:tween(self.color, 0.5, { 1, 1, 1, 0 }, { delay = WRECK_SECONDS - 0.5, on_finish = self.remove })
    self.scene:on_destroyed(self)
  end
end

local Player = moth.object.new_class(Tank)
Player.clips, Player.speed, Player.armour = new_clips(0), PLAYER_SPEED, PLAYER_ARMOUR

function Player:update()
  local x, y = moth.input.get_vector("left", "right", "up", "down")
  self:drive(x, y, moth.input.is_down "fire")
end

local Enemy = moth.object.new_class(Tank)
Enemy.clips, Enemy.speed, Enemy.armour = new_clips(8), ENEMY_SPEED, ENEMY_ARMOUR

function Enemy:load()
  Tank.load(self, 2 * EIGHTH)
  self.goal_x, self.goal_y = 0, 1
  self:after(ENEMY_PATIENCE, self.decide)
end

function Enemy:decide()
  local player = self.scene.player
  if math.random() < ENEMY_AGGRESSION and not player:is_dying() then
    self.goal_x, self.goal_y = player.x - self.x, player.y - self.y
    self:after(0.4, function() -- it turns first, which gives the player a warning
      self:drive(0, 0, true)
    end)
  else
    self.goal_x, self.goal_y = math.random(-1, 1), math.random(-1, 1)
  end
  self:after(ENEMY_PATIENCE * (0.5 + math.random()), self.decide)
end

function Enemy:update()
  self:drive(self.goal_x, self.goal_y, false)
end

return { Player = Player, Enemy = Enemy }
