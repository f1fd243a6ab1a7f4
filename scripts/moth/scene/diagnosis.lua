-- Checking every field of every object in every frame would double a scene's cost. Instead a bad field trips an error
-- deep in the engine, and this puts the real cause in its place.
local errors = require "moth.native.errors"

local function is_number(value)
  return math.type(value) and value - value == 0
end

local function is_depth(value)
  return value == "y" or is_number(value)
end

local function is_color(value)
  return type(value) == "table" and is_number(value[1]) and is_number(value[2]) and is_number(value[3])
end

local function is_function(value)
  return type(value) == "function"
end

local function is_image(value)
  return type(value) == "userdata"
end

local function is_animator(value)
  return type(value) == "table" and is_function(value.update) and is_function(value.get_frame)
end

local RESPONSES = { slide = true, stop = true, bounce = true, cross = true, push = true }

local function is_response(value)
  return RESPONSES[value]
end

local function is_viewport(value)
  return getmetatable(value) == "moth.Viewport"
end

local function is_place(value)
  return type(value) == "table" and is_number(value.x) and is_number(value.y)
end

local SCENE_RULES = {
  { names = "viewport", test = is_viewport, expected = "a moth.Viewport" },
  { names = "target", test = is_place, expected = "an object, or a table with an x and a y" },
  { names = "load update draw draw_screen event on_resume on_remove", test = is_function, expected = "a function" },
}

local OBJECT_RULES = {
  { names = "x y", test = is_number, expected = "a finite number", is_required = true },
  { names = "vx vy angle scale_x scale_y origin_x origin_y", test = is_number, expected = "a finite number" },
  { names = "depth", test = is_depth, expected = "a finite number or 'y'" },
  { names = "color", test = is_color, expected = "{ r, g, b, a }" },
  { names = "image", test = is_image, expected = "a moth.Image" },
  { names = "animator", test = is_animator, expected = "a moth.Animator" },
  { names = "response", test = is_response, expected = "'slide', 'stop', 'bounce', 'cross' or 'push'" },
  { names = "update draw on_contact on_terrain on_crush", test = is_function, expected = "a function" },
}

---The line of the callback that most likely set the field.
---@param object table
---@return string
local function locate(object)
  for _, name in ipairs { "update", "load", "draw" } do
    local info = is_function(object[name]) and debug.getinfo(object[name], "S")
    if info and info.linedefined > 0 then
      return ("%s:%d: "):format(info.short_src, info.linedefined)
    end
  end
  return ""
end

---@param subject table
---@param rules table[]
---@param noun string
local function check_fields(subject, rules, noun)
  for _, rule in ipairs(rules) do
    for name in rule.names:gmatch "%S+" do
      local value = subject[name]
      if (value or rule.is_required) and not rule.test(value) then
        local message = "%s%s's '%s' must be %s, got %s"
        error(message:format(locate(subject), noun, name, rule.expected, errors.describe(value)), 0)
      end
    end
  end
end

---Raises an error if the scene, or one of its objects, has a field that the engine cannot use.
---@param scene moth.internal.Scene
return function(scene)
  for _, object in ipairs(scene._objects) do
    if not object._is_removed then
      check_fields(object, OBJECT_RULES, "an object")
    end
  end
  check_fields(scene, SCENE_RULES, "a scene")
end
