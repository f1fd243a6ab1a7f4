-- moth.input
local check = require "moth.support.check"
local devices = require "moth.input.devices"
local new_player = require "moth.input.player"
local window = require "moth.native.window"

---Named actions over the keyboard, the mouse and every pad. Wherever a `name` is asked for, it is an action or a
---control, such as "key:space" (by position), "mouse:left", "pad:a" or "pad:leftx-".
---@class moth.input
local input = {}

local everyone = new_player()

---Gives each named action its controls, in place of those it had. Other actions stay.
---@param bindings table<string, string[]>
function input.bind(bindings)
  everyone:bind(bindings)
end

---A copy of the bindings, fit to save and to give to `bind`.
---@return table<string, string[]> bindings
function input.get_bindings()
  return everyone:get_bindings()
end

---@param share number How far a stick or trigger moves before it counts, from 0 to 0.95; 0.2 at first.
function input.set_dead_zone(share)
  everyone:set_dead_zone(share)
end

---A stick or trigger is down past half way.
---@param name string
---@return boolean
function input.is_down(name)
  return everyone:is_down(name)
end

---True for exactly one tick, however short the press.
---@param name string
---@return boolean
function input.was_pressed(name)
  return everyone:was_pressed(name)
end

---True for exactly one tick, when the last of an action's controls is let go.
---@param name string
---@return boolean
function input.was_released(name)
  return everyone:was_released(name)
end

---@param name string
---@return number value From 0 to 1.
function input.get_value(name)
  return everyone:get_value(name)
end

---@param negative string
---@param positive string
---@return number value From -1 to 1.
function input.get_axis(negative, positive)
  return everyone:get_axis(negative, positive)
end

---A direction whose length is at most 1, so that diagonals are no faster.
---@param left string
---@param right string
---@param up string
---@param down string
---@return number x
---@return number y
function input.get_vector(left, right, up, down)
  return everyone:get_vector(left, right, up, down)
end

---Whether an event is a fresh press of one of a name's keys or buttons: for `moth.event`, which runs during a pause.
---@param event moth.Event
---@param name string
---@return boolean
function input.is_press(event, name)
  return everyone:is_press(event, name)
end

---In logical pixels; over the bars around the picture it lies outside the screen.
---@return number x
---@return number y
function input.get_mouse()
  return devices.mouse_x, devices.mouse_y
end

---How far the wheel turned for this tick, in notches.
---@return number x To the right.
---@return number y Downwards.
function input.get_wheel()
  return devices.now.wheel_x, devices.now.wheel_y
end

---What was typed for this tick, in UTF-8, through the player's own layout and input method.
---@return string text
function input.get_text()
  return devices.now.text
end

---Text entry is on at first. Turning it off keeps an input method's window out of the way of play.
---@param is_on boolean
function input.set_text_entry(is_on)
  window.set_text_entry(check.boolean(is_on, "is_on"))
end

---The control that was pressed for this tick, if any: for "press a key" screens.
---@return string? control
---@return integer? pad
function input.get_pressed()
  return devices.now.control, devices.now.pad
end

---The numbers of the pads that are plugged in. A pad keeps its number until it is unplugged.
---@param list? integer[] A table to refill.
---@return integer[] pads
function input.get_pads(list)
  list = check.list(list)
  for pad, device in ipairs(devices.pads) do
    list[#list + 1] = device.name and pad
  end
  return list
end

---@param pad integer
---@return string? name Nil when no such pad is plugged in.
function input.get_pad_name(pad)
  local device = devices.pads[check.integer(pad, "pad", 1, 16)]
  return device and device.name
end

---@class moth.PlayerOptions
---@field bindings? table<string, string[]>
---@field pad? integer The one pad to read; all by default.
---@field dead_zone? number 0.2 by default.

local PLAYER_OPTIONS = check.new_set "bindings pad dead_zone"

---A set of actions of its own, for games with several players.
---@param options? moth.PlayerOptions
---@return moth.Player
function input.new_player(options)
  options = check.options(options, PLAYER_OPTIONS)
  local player = new_player()
  player:set_pad(options.pad)
  if options.bindings ~= nil then
    player:bind(options.bindings)
  end
  if options.dead_zone ~= nil then
    player:set_dead_zone(options.dead_zone)
  end
  return player
end

return input
