local animator = require "moth.animation.animator"
local check = require "moth.support.check"

---Sprite animation: clips are plain data, and an animator plays them, one state at a time.
---@class moth.animation
local animation = {}

---@class moth.AnimatorOptions
---@field on_event? fun(event: string, animator: moth.Animator) Called from `update` as a frame with an event begins.

local OPTIONS = check.new_set "on_event"

---Makes an animator. It shares `clips`, and sees later changes to them.
---@param clips table<string, moth.Clip> By state.
---@param state string The one to start in.
---@param options? moth.AnimatorOptions
---@return moth.Animator
function animation.new(clips, state, options)
  local on_event = check.options(options, OPTIONS).on_event
  if on_event ~= nil then
    check.callback(on_event, "on_event")
  end
  return animator.new(check.table(clips, "clips"), state, on_event)
end

return animation
