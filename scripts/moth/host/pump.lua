-- Turns the system's events into a game's, in logical pixels.
local native = require "moth.native.events"
local scaling = require "moth.game.scaling"
local window = require "moth.native.window"

local pump = { refresh_rate = 0 }

-- A game that starts later is told of the pads that are already there.
local pad_names = {}
local known_width, known_height

---@param state moth.internal.State
---@return moth.Event? resize
function pump.check_window(state)
  pump.refresh_rate = window.describe_display(window.get_display())
  local _, _, pixels_wide, pixels_high = window.get_sizes()
  local width, height = scaling.get_logical_size(state.conf, pixels_wide, pixels_high)
  local is_resized = known_width and (pixels_wide ~= known_width or pixels_high ~= known_height)
  known_width, known_height = pixels_wide, pixels_high
  if is_resized or width ~= state.width or height ~= state.height then
    return { type = "resize", width = width, height = height }
  end
end

---@return moth.Event[]
function pump.list_pads()
  local events = {}
  for pad = 1, 16 do
    events[#events + 1] = pad_names[pad] and { type = "pad_added", pad = pad, name = pad_names[pad] }
  end
  return events
end

---@param state moth.internal.State
---@return moth.Event? event Nil when none is waiting.
function pump.poll(state)
  local kind, text, pad, x, y, flag = native.poll()
  if not kind then
    return nil
  elseif kind == "window" then
    return pump.check_window(state) or pump.poll(state)
  elseif kind == "text" then
    return { type = kind, text = text }
  elseif kind == "wheel" then
    return { type = kind, x = x, y = y }
  elseif kind == "focus" then
    return { type = kind, is_focused = flag }
  elseif kind == "pad_added" or kind == "pad_removed" then
    pad_names[pad] = kind == "pad_added" and text or nil
    return { type = kind, pad = pad, name = pad_names[pad] }
  end
  local event = { type = kind, control = text ~= "" and text or nil, pad = pad > 0 and pad or nil }
  if kind == "key_pressed" then
    event.is_repeat = flag
  elseif kind == "pad_moved" then
    event.value = x
  elseif kind:find "^mouse" then
    event.x, event.y = scaling.to_logical(x, y, state, window.get_sizes())
  end
  return event
end

return pump
