-- One tick of a scene.
local check = require "moth.support.check"
local motion = require "moth.object.motion"
local schedule = require "moth.timer.schedule"
local state = require "moth.game.state"

local move = motion.move

---Drops removed objects and notes where the rest start from. None of the game's code runs here, so an error elsewhere
---never finds the list half swept.
---@param objects moth.internal.Object[]
local function begin_objects(objects)
  local count, total = 0, #objects
  for i = 1, total do
    local object = objects[i]
    if not object._is_removed then
      count = count + 1
      objects[count] = object
      object._previous_x, object._previous_y = object.x, object.y
      local angle = object.angle
      if angle then
        object._previous_angle = angle
      end
    end
  end
  for i = total, count + 1, -1 do
    objects[i] = nil
  end
end

---@param objects moth.internal.Object[]
---@param count integer
---@param dt number
local function update_objects(objects, count, dt)
  for i = 1, count do
    local object = objects[i]
    local update = object.update
    if update and not object._is_removed then
      update(object, dt)
    end
    if not object._is_removed then
      local body, vx, vy = object.body, object.vx, object.vy
      if not body then
        if vx or vy then
          object.x, object.y = object.x + (vx or 0) * dt, object.y + (vy or 0) * dt
        end
      elseif not object._placed_x then
        check.fail "an object's 'body' must come from its set_body method"
      elseif vx or vy or object.x ~= object._placed_x or object.y ~= object._placed_y then
        move(object, body, (vx or 0) * dt, (vy or 0) * dt)
      end
      local animator = object.animator
      if animator and not object._is_removed then
        animator:update(dt)
      end
    end
  end
end

---@param scene moth.internal.Scene
---@param dt number
return function(scene, dt)
  local objects = scene._objects
  scene._tick = state.tick
  motion.begin_tick()
  begin_objects(objects)
  local count = #objects
  schedule.update(scene._timers, dt)
  update_objects(objects, count, dt)
  if scene.update and not scene._is_removed then
    scene:update(dt)
  end
  if scene.viewport and scene.target then
    scene.viewport:follow(scene.target.x, scene.target.y, dt)
  end
end
