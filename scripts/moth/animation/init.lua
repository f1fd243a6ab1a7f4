local animator = require "moth.animation.animator"
local check = require "moth.support.check"
local files = require "moth.files"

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

---Loads a sprite sheet that Aseprite exported with JSON data. Loading a path again gives the same tables.
---@param path string The JSON file.
---@return table<string, moth.Clip> clips By tag. A sheet without tags has one clip, "default".
---@return moth.Image[] frames In file order. A trimmed frame has the size that it had before trimming.
function animation.load_aseprite(path)
  return require("moth.animation.aseprite").load(files.resolve(path))
end

return animation
