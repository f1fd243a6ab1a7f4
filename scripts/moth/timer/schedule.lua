-- A schedule is a list of timers that share a clock: the game's, or a scene's. A timer may have an owner, a scene or
-- an object, which is passed to its callback and whose end cancels it.
local check = require "moth.support.check"
local easings = require "moth.timer.easings"

-- Six ticks of 1/60 s add up to slightly less than 0.1.
local ROUNDING = 1e-9
local SHORTEST_PERIOD = 0.001

---@class moth.TweenOptions
---@field ease? moth.Ease|fun(progress: number): number "linear" by default.
---@field delay? number Seconds before it starts, from the values that the fields have then.
---@field mode? "once"|"loop"|"ping_pong" The last two go on until cancelled.
---@field on_finish? fun(owner: any) Called after the last values are set.

local TWEEN_OPTIONS = check.new_set "ease delay mode on_finish"
local MODES = check.new_set "once loop ping_pong"

---A pending call or a running tween.
---@class moth.Timer
---@field package step fun(self: moth.Timer)
---@field package elapsed number
---@field package seconds number
---@field package is_over boolean
---@field package owner? { _is_removed: boolean? }
---@field package callback? function
---@field package tween? { target: table, to: table, from: table?, ease: function, mode: string }
local Timer = {}
local metatable = { __index = Timer, __name = "moth.Timer" }

---Stops it, leaving a tween's fields as they are. It is safe at any time, also twice.
function Timer:cancel()
  check.instance(self, "self", metatable).is_over = true
end

---@param timer moth.Timer
---@return boolean
local function is_active(timer)
  local owner = timer.owner
  return not (timer.is_over or owner and owner._is_removed)
end

---@return boolean active False once it has finished, been cancelled, or lost its object or scene.
function Timer:is_active()
  return is_active(check.instance(self, "self", metatable))
end

---@param timer moth.Timer
local function step_once(timer)
  if timer.elapsed >= timer.seconds - ROUNDING then
    timer.is_over = true
    timer.callback(timer.owner)
  end
end

---@param timer moth.Timer
local function step_repeating(timer)
  while timer.elapsed >= timer.seconds - ROUNDING and is_active(timer) do
    timer.elapsed = timer.elapsed - timer.seconds
    timer.callback(timer.owner)
  end
end

---@param target table
---@param values table
---@return table from
local function read_fields(target, values)
  local from = {}
  for key in next, values do
    from[key] = check.number(target[key], ("target.%s"):format(key))
  end
  return from
end

-- For each target's fields, the goals of the tween that last began on them.
---@type table<table, table<any, table>>
local claims = setmetatable({}, { __mode = "k" })

---Takes the fields from older tweens, which would otherwise pull them back when this one ends.
---@param target table
---@param to table
---@return table from
local function begin_tween(target, to)
  local from, claimed = read_fields(target, to), claims[target] or {}
  claims[target] = claimed
  for key in next, to do
    if claimed[key] then
      claimed[key][key] = nil
    end
    claimed[key] = to
  end
  return from
end

---@param timer moth.Timer
local function step_tween(timer)
  local tween, elapsed = timer.tween, timer.elapsed
  if not tween or elapsed < -ROUNDING then
    return
  end
  local target, from = tween.target, tween.from or begin_tween(tween.target, tween.to)
  tween.from = from
  if tween.mode == "once" and elapsed >= timer.seconds - ROUNDING then
    timer.is_over = true
    for key, to in next, tween.to do
      target[key] = to
    end
    if timer.callback then
      timer.callback(timer.owner)
    end
    return
  end
  local progress = elapsed > 0 and elapsed / timer.seconds or 0
  local eased = tween.ease(tween.mode == "ping_pong" and 1 - math.abs(progress % 2 - 1) or progress % 1)
  if not math.type(eased) or eased - eased ~= 0 then
    local where = debug.getinfo(tween.ease, "S")
    check.fail(("%s:%d: a tween's ease must return a finite number"):format(where.short_src, where.linedefined))
  end
  for key, to in next, tween.to do
    target[key] = from[key] + (to - from[key]) * eased
  end
end

local schedule = {}

---@param timers moth.Timer[]
---@param owner table?
---@param step function
---@param seconds number
---@param callback function?
---@return moth.Timer
local function add(timers, owner, step, seconds, callback)
  local timer = { step = step, elapsed = 0.0, seconds = seconds, is_over = false, owner = owner, callback = callback }
  timers[#timers + 1] = setmetatable(timer, metatable)
  return timer
end

---@param timers moth.Timer[]
---@param owner table?
---@param seconds number
---@param callback function
---@return moth.Timer
function schedule.after(timers, owner, seconds, callback)
  return add(timers, owner, step_once, check.number(seconds, "seconds", 0), check.callback(callback, "callback"))
end

---@param timers moth.Timer[]
---@param owner table?
---@param seconds number
---@param callback function
---@return moth.Timer
function schedule.every(timers, owner, seconds, callback)
  check.number(seconds, "seconds", SHORTEST_PERIOD)
  return add(timers, owner, step_repeating, seconds, check.callback(callback, "callback"))
end

---@param timers moth.Timer[]
---@param owner table?
---@param target table
---@param seconds number
---@param values table
---@param options moth.TweenOptions?
---@return moth.Timer
function schedule.tween(timers, owner, target, seconds, values, options)
  options = check.options(options, TWEEN_OPTIONS)
  local mode = options.mode == nil and "once" or check.enum(options.mode, "mode", MODES)
  local ease = options.ease == nil and "linear" or options.ease
  local delay = options.delay == nil and 0 or check.number(options.delay, "delay", 0)
  local on_finish = options.on_finish ~= nil and check.callback(options.on_finish, "on_finish") or nil
  check.number(seconds, "seconds", mode == "once" and 0 or SHORTEST_PERIOD)
  local curve = type(ease) == "function" and ease or easings[check.enum(ease, "ease", easings)]
  local to = {}
  for key, value in next, check.table(values, "values") do
    to[key] = check.number(value, ("values.%s"):format(key))
  end
  read_fields(check.table(target, "target"), to)
  local timer = add(timers, owner, step_tween, seconds, on_finish)
  timer.elapsed = timer.elapsed - delay
  timer.tween =
    { target = target, to = to, from = delay == 0 and begin_tween(target, to) or nil, ease = curve, mode = mode }
  return timer
end

---Runs the timers in the order in which they were made; those made meanwhile wait for the next call. The list is swept
---in a pass of its own, so that an error in a callback leaves it whole.
---@param timers moth.Timer[]
---@param dt number
function schedule.update(timers, dt)
  local count = 0
  for i = 1, #timers do
    local timer = timers[i]
    timers[i] = nil
    if is_active(timer) then
      count = count + 1
      timers[count] = timer
    end
  end
  for i = 1, count do
    local timer = timers[i]
    if is_active(timer) then
      timer.elapsed = timer.elapsed + dt
      timer:step()
    end
  end
end

return schedule
