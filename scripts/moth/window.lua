-- moth.window
local check = require "moth.support.check"
local native = require "moth.native.window"
local state = require "moth.game.state"

---The window, its displays and the pace of frames. Headless, the settings are kept and nothing else happens.
---@class moth.window
local window = {}

---@class moth.Display
---@field name string
---@field width integer
---@field height integer
---@field refresh_rate integer Rounded by the system; 0 when it does not say.

---The logical size. It changes only when conf.lua's `scale` is "expand".
---@return integer width
---@return integer height
function window.get_size()
  return state.width, state.height
end

---The window's size in real pixels.
---@return integer width
---@return integer height
function window.get_pixel_size()
  if state.options.headless then
    return state.width, state.height
  end
  local _, _, width, height = native.get_sizes()
  return width, height
end

---Makes the window a multiple of conf.lua's size.
---@param factor number From 0.1 to 16.
function window.set_zoom(factor)
  check.number(factor, "factor", 0.1, 16)
  if not state.options.headless then
    local conf = state.conf
    native.set_size(math.min(math.ceil(conf.width * factor), 16384), math.min(math.ceil(conf.height * factor), 16384))
  end
end

---@param list? moth.Display[] A table to refill.
---@return moth.Display[] displays
function window.get_displays(list)
  list = check.list(list)
  for index = 1, native.get_display_count() do
    local refresh_rate, width, height, name = native.describe_display(index)
    list[index] = { name = name, width = width, height = height, refresh_rate = refresh_rate }
  end
  return list
end

---@return integer index Of the display that the window is on.
function window.get_display()
  return native.get_display()
end

---@param index integer
function window.set_display(index)
  native.set_display(check.integer(index, "index", 1, native.get_display_count()))
end

---@return integer hertz Of the display that the window is on; 0 when the system does not say.
function window.get_refresh_rate()
  return (native.describe_display(native.get_display()))
end

---@param title string
function window.set_title(title)
  native.set_title(title)
  state.conf.title = title
end

---@return string
function window.get_title()
  return state.conf.title
end

---@param pixels moth.Pixels
function window.set_icon(pixels)
  require("moth.native.pixels").set_window_icon(pixels)
end

---Borderless, at the desktop's own resolution.
---@param is_on boolean
function window.set_fullscreen(is_on)
  state.conf.fullscreen = check.boolean(is_on, "is_on")
  native.set_fullscreen(is_on and not state.options.headless)
end

---@return boolean
function window.is_fullscreen()
  return state.conf.fullscreen
end

---@param is_on boolean
function window.set_vsync(is_on)
  state.conf.vsync = check.boolean(is_on, "is_on")
  native.set_vsync(is_on and not state.options.uncapped)
end

---@return boolean
function window.is_vsync()
  return state.conf.vsync
end

---@param fps? number From 1 to 10000; nil for no cap.
function window.set_max_fps(fps)
  state.conf.max_fps = fps ~= nil and check.number(fps, "fps", 1, 10000) or nil
end

---@return number? fps
function window.get_max_fps()
  return state.conf.max_fps
end

---@param is_visible boolean
function window.set_cursor_visible(is_visible)
  state.is_cursor_visible = check.boolean(is_visible, "is_visible")
  native.set_cursor_visible(is_visible)
end

---@return boolean
function window.is_cursor_visible()
  return state.is_cursor_visible
end

---@return boolean
function window.is_focused()
  return state.is_focused
end

return window
