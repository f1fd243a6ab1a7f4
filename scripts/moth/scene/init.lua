local Scene = require "moth.scene.base"
local check = require "moth.support.check"
local class = require "moth.object.class"
local collision = require "moth.collision"
local draw = require "moth.scene.draw"
local hooks = require "moth.game.hooks"
local update = require "moth.scene.update"
require "moth.timer" -- whose hook must come first, or a timer made by a scene would count the tick that made it

---The stack of scenes. The top one gets events, ticks and frames, each just before the game's own `moth.event`,
---`moth.update` and `moth.draw`. Changes to the stack take effect at once.
---@class moth.scene
local scene = {}

local MAKER = "moth.scene.new_class"
local CALLBACKS = class.index_callbacks "load update draw draw_screen event on_resume on_remove"
local DEEPEST_STACK = 100

---@type moth.internal.Scene[]
local stack = {}

local diagnosing = {
  __close = function(guard, problem)
    local subject = guard.subject --[[@as moth.internal.Scene]]
    guard.subject = false
    if problem and subject then
      require "moth.scene.diagnosis"(subject)
    end
  end,
}
local diagnosis = setmetatable({ subject = false }, diagnosing)

---@param step fun(scene: moth.internal.Scene, dt: number?)
---@param subject moth.internal.Scene
---@param dt number?
local function run_diagnosed(step, subject, dt)
  diagnosis.subject = subject
  local _ <close> = diagnosis
  step(subject, dt)
end

hooks.add("event", function(event)
  local top = stack[#stack]
  if top and top.event then
    check.callback(top.event, "the scene's event")(top, event)
  end
end)

hooks.add("before_tick", function(dt)
  if stack[1] then
    run_diagnosed(update, stack[#stack], dt)
  end
end)

hooks.add("before_draw", function()
  local index = #stack
  while index > 1 and stack[index].overlay do
    index = index - 1
  end
  while stack[index] do
    run_diagnosed(draw.scene, stack[index])
    index = index + 1
  end
end)

---The world is left to the collector, because the code that ended the scene may still be using it.
---@param ended moth.internal.Scene
local function finish(ended)
  for index = #stack, 1, -1 do
    if stack[index] == ended then
      table.remove(stack, index)
    end
  end
  ended._is_removed = true
  for _, object in ipairs(ended._objects) do
    object._is_removed = true
  end
end

---Only once, even if the callback changes the stack in turn.
---@param ending moth.internal.Scene
local function tell_removed(ending)
  local on_remove = not ending._is_told and ending.on_remove
  ending._is_told = true
  if on_remove then
    check.callback(on_remove, "the scene's on_remove")(ending)
  end
end

-- A game carries on after an error is fixed. When a `load` fails, the stack goes back to what it was.
local unfinished = {
  __close = function(guard)
    if guard[1] then
      finish(guard[1])
    end
  end,
}

---@param scene_class table
---@param ... any
---@return moth.internal.Scene
local function start(scene_class, ...)
  class.check(scene_class, "scene_class", Scene, MAKER)
  class.check_spelling(scene_class, CALLBACKS)
  if #stack >= DEEPEST_STACK then
    check.fail(("the scene stack is %d deep: is a scene pushed in every tick?"):format(DEEPEST_STACK))
  end
  local fields = { world = collision.new_world(), _objects = {}, _turning = {}, _timers = {}, _is_removed = false }
  local started = setmetatable(fields, scene_class) --[[@as moth.internal.Scene]]
  stack[#stack + 1] = started
  local guard <close> = setmetatable({ started }, unfinished)
  if started.load then
    check.callback(started.load, "the scene's load")(started, ...)
  end
  if started.viewport and started.target then
    -- Its own guard, because this may run inside another scene's step.
    local _ <close> = setmetatable({ subject = started }, diagnosing)
    started.viewport:look_at(started.target.x, started.target.y)
  end
  guard[1] = nil
  return started
end

---Makes a class whose instances are `moth.Scene`s.
---@param parent? table Another class, to inherit its methods and fields.
---@return table class
function scene.new_class(parent)
  return class.new(parent, Scene, MAKER)
end

---Starts a scene on top of the current one, which stands still until the new one is popped.
---@param scene_class table From `new_class`.
---@param ... any For its `load`.
---@return any scene A `moth.Scene` of that class.
function scene.push(scene_class, ...)
  return start(scene_class, ...)
end

---Ends every scene on the stack, and starts another. If its `load` fails, the old ones stay.
---@param scene_class table From `new_class`.
---@param ... any For its `load`.
---@return any scene A `moth.Scene` of that class.
function scene.switch(scene_class, ...)
  local old = table.move(stack, 1, #stack, 1, {})
  class.check(scene_class, "scene_class", Scene, MAKER)
  for index = #old, 1, -1 do
    tell_removed(old[index])
  end
  local started = start(scene_class, ...)
  for index = #old, 1, -1 do
    finish(old[index])
  end
  return started
end

---Ends the top scene.
---@param ... any For the `on_resume` of the one below.
function scene.pop(...)
  local top, below = stack[#stack] or check.fail "there is no scene to pop", stack[#stack - 1]
  finish(top)
  tell_removed(top)
  if below and below == stack[#stack] and below.on_resume then
    check.callback(below.on_resume, "the scene's on_resume")(below, ...)
  end
end

---@return any scene The `moth.Scene` on top, or nil.
function scene.get_current()
  return stack[#stack]
end

return scene
