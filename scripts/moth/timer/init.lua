local hooks = require "moth.game.hooks"
local schedule = require "moth.timer.schedule"

---Calls and tweens on the game's clock. They run as each tick begins, whatever scene is on top; scenes and objects
---have the same three as methods, for timers that pause and end with them.
---@class moth.timer
local timer = {}

---@type moth.Timer[]
local timers = {}

hooks.add("before_tick", function(dt)
  schedule.update(timers, dt)
end)

---Calls `callback` once, in the first tick by which the time has passed.
---@param seconds number
---@param callback function
---@return moth.Timer
function timer.after(seconds, callback)
  return schedule.after(timers, nil, seconds, callback)
end

---Calls `callback` again and again, without drifting: several times in a tick if need be.
---@param seconds number At least 0.001.
---@param callback function
---@return moth.Timer
function timer.every(seconds, callback)
  return schedule.every(timers, nil, seconds, callback)
end

---Moves numeric fields of a table to new values, which they reach exactly.
---@param target table
---@param seconds number
---@param values table<any, number> By field.
---@param options? moth.TweenOptions
---@return moth.Timer
function timer.tween(target, seconds, values, options)
  return schedule.tween(timers, nil, target, seconds, values, options)
end

return timer
