-- moth.viewport. The views are in C, and learn here when ticks and frames begin.
local hooks = require "moth.game.hooks"
local native = require "moth.native.viewport"
local state = require "moth.game.state"

---Cameras onto a world larger than the screen. Draw through one with `graphics.set_viewport`.
---@class moth.viewport
local viewport = {}

local count = 0

---Makes a view. It shows the world from (0, 0), or as near as its bounds allow, until it looks at or follows a point.
---@param options? moth.ViewportOptions
---@return moth.Viewport
function viewport.new(options)
  count = count + 1
  local view = native.new(options, state.seed + (count << 32))
  return view
end

-- These two enclose every other listener of a tick.
hooks.add("input_tick", native.begin_tick)
hooks.add("tick_done", native.end_tick)
hooks.add("before_draw", native.begin_draw)

return viewport
