-- The state of the keyboard, the mouse and each pad, built from events alone so that a replay rebuilds it.
local controls = require "moth.input.controls"
local hooks = require "moth.game.hooks"
local state = require "moth.game.state"

---An edge is stamped with the one tick that sees it, so nothing needs clearing, however many ticks a frame runs.
---@class moth.internal.Device
---@field name? string Nil for a pad that has been unplugged.
---@field values table<string, number> From 0 to 1, before the dead zone.
---@field down table<string, boolean>
---@field pressed table<string, integer>
---@field released table<string, integer>

---@param name? string
---@return moth.internal.Device
local function new_device(name)
  return { name = name, values = {}, down = {}, pressed = {}, released = {} }
end

local devices = {
  desk = new_device(), -- the keyboard and the mouse
  ---@type moth.internal.Device[]
  pads = {},
  mouse_x = 0.0,
  mouse_y = 0.0,
  ---What this tick sees.
  ---@type { text: string, wheel_x: number, wheel_y: number, control: string?, pad: integer? }
  now = { text = "", wheel_x = 0.0, wheel_y = 0.0 },
}
local coming = { text = "", wheel_x = 0.0, wheel_y = 0.0 }

-- Two thresholds, so that a stick resting near one does not chatter.
local PRESS_AT, RELEASE_AT = 0.5, 0.4

---@param device moth.internal.Device
---@param control string
---@param value number
---@param pad? integer
local function set(device, control, value, pad)
  local was_down = device.down[control] or false
  local is_down = value >= (was_down and RELEASE_AT or PRESS_AT)
  device.values[control], device.down[control] = value, is_down
  if was_down and not is_down then
    device.released[control] = state.tick + 1
  elseif is_down and not was_down and not state.is_halted() then -- or the key that resumes would pause again
    device.pressed[control] = state.tick + 1
    coming.control, coming.pad = control, pad
  end
end

---@param device moth.internal.Device
local function release_all(device)
  for control in pairs(device.values) do
    set(device, control, 0)
  end
end

---@param event moth.Event
---@param control string?
---@param value number
local function set_on_pad(event, control, value)
  local device = devices.pads[event.pad]
  if control and device and device.name then
    set(device, control, value, event.pad)
  end
end

---@type table<string, fun(event: moth.Event)>
local handlers = {}

function handlers.key_pressed(event)
  if not event.is_repeat then
    set(devices.desk, event.control, 1)
  end
end

function handlers.key_released(event)
  set(devices.desk, event.control, 0)
end

function handlers.mouse_moved(event)
  devices.mouse_x, devices.mouse_y = event.x, event.y
end

function handlers.mouse_pressed(event)
  handlers.mouse_moved(event)
  set(devices.desk, event.control, 1)
end

function handlers.mouse_released(event)
  handlers.mouse_moved(event)
  set(devices.desk, event.control, 0)
end

function handlers.wheel(event)
  if not state.is_halted() then
    coming.wheel_x, coming.wheel_y = coming.wheel_x + event.x, coming.wheel_y + event.y
  end
end

function handlers.text(event)
  if not state.is_halted() then
    coming.text = coming.text .. event.text
  end
end

function handlers.focus(event)
  if not event.is_focused then
    release_all(devices.desk)
  end
end

function handlers.pad_added(event)
  for pad = #devices.pads + 1, event.pad do
    devices.pads[pad] = new_device()
  end
  devices.pads[event.pad].name = event.name
end

function handlers.pad_removed(event)
  local device = devices.pads[event.pad]
  if device then
    release_all(device)
    device.name = nil
  end
end

function handlers.pad_pressed(event)
  set_on_pad(event, event.control, 1)
end

function handlers.pad_released(event)
  set_on_pad(event, event.control, 0)
end

function handlers.pad_moved(event)
  local sides = controls.AXES[event.control]
  set_on_pad(event, sides[1], math.max(0, event.value))
  set_on_pad(event, sides[2], math.max(0, -event.value))
end

hooks.add("input", function(event)
  local handle = handlers[event.type]
  if handle then
    handle(event)
  end
end)

hooks.add("input_tick", function()
  devices.now, coming = coming, devices.now
  coming.text, coming.wheel_x, coming.wheel_y, coming.control, coming.pad = "", 0.0, 0.0, nil, nil
end)

---The event that moves a control to `value`, from 0 to 1.
---@param control string
---@param value number
---@param pad? integer
---@return moth.Event
function devices.new_event(control, value, pad)
  if not controls.BUTTONS[control] then
    local axis, sign = control:match "^(.-)([+-]?)$"
    return { type = "pad_moved", pad = pad, control = axis, value = sign == "-" and -value or value }
  end
  local device = control:match "^%a+"
  local event = { type = device .. (value > 0 and "_pressed" or "_released"), control = control }
  if device == "mouse" then
    event.x, event.y = devices.mouse_x, devices.mouse_y
  elseif device == "pad" then
    event.pad = pad
  elseif value > 0 then
    event.is_repeat = false
  end
  return event
end

---The events that would let go of everything, for when the game has missed the real ones.
---@return moth.Event[]
function devices.get_releases()
  local releases = {}
  for pad = 0, #devices.pads do
    for control, value in pairs((devices.pads[pad] or devices.desk).values) do
      releases[#releases + 1] = value > 0 and devices.new_event(control, 0, pad) or nil
    end
  end
  return releases
end

return devices
