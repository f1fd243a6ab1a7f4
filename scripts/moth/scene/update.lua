-- One tick of a scene.
local check = require "moth.support.check"
local motion = require "moth.object.motion"
local schedule = require "moth.timer.schedule"
local state = require "moth.game.state"

local report = motion.report

---None of the game's code runs here, so an error elsewhere never finds the list half swept.
---@param objects moth.internal.Object[]
local function drop_removed(objects)
  local count, total = 0, #objects
  for i = 1, total do
    if not objects[i]._is_removed then
      count = count + 1
      objects[count] = objects[i]
    end
  end
  for i = total, count + 1, -1 do
    objects[i] = nil
  end
end

---Backwards, to begin with what drawing left in the processor's cache and end with what the update needs first.
---@param objects moth.internal.Object[]
local function note_starts(objects)
  for i = #objects, 1, -1 do
    local object = objects[i]
    object._previous_x, object._previous_y = object.x, object.y
  end
end

---@param turning moth.internal.Object[]
local function note_angles(turning)
  for i = 1, #turning do
    turning[i]._previous_angle = turning[i].angle or false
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
      local body, vx, vy, animator = object.body, object.vx, object.vy, object.animator
      if body then
        local placed_x = object._placed_x or check.fail "an object's 'body' must come from its set_body method"
        local dx, dy = object.x - placed_x, object.y - object._placed_y
        if vx or vy or dx ~= 0 or dy ~= 0 then
          local response = object.response
          local x, y, contacts = body:move(dx + (vx or 0) * dt, dy + (vy or 0) * dt, response)
          -- The same as motion.move, written out because this is the engine's hottest loop.
          x, y = x - object._offset_x, y - object._offset_y
          object.x, object.y, object._placed_x, object._placed_y = x, y, x, y
          if contacts > 0 or response == "push" then
            report(object, body, contacts)
            animator = not object._is_removed and object.animator or nil
          end
        end
      elseif vx or vy then
        object.x, object.y = object.x + (vx or 0) * dt, object.y + (vy or 0) * dt
      end
      if animator then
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
  if scene._has_removed then
    scene._has_removed = false
    drop_removed(objects)
    drop_removed(scene._turning)
  end
  note_starts(objects)
  note_angles(scene._turning)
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
