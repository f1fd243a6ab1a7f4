-- A class is a plain table that is the metatable of its instances and subclasses. Nothing is copied down or
-- registered, so a method that hot reload replaces reaches every one of them.
local check = require "moth.support.check"

local getmetatable, rawget, type = getmetatable, rawget, type

local class = {}

---Whether `ancestor` is among the metatables above `value`.
---@param value any
---@param ancestor table
---@return boolean
function class.descends(value, ancestor)
  for _ = 1, 200 do -- metatables can form a ring
    value = type(value) == "table" and getmetatable(value)
    if not value or value == ancestor then
      break
    end
  end
  return value == ancestor
end

---@param value any
---@param name string
---@param root table
---@param maker string
---@return table
function class.check(value, name, root, maker)
  if not class.descends(value, root) or rawget(value, "__index") ~= value then
    check.expected(value, name, "a class from " .. maker)
  end
  return value
end

---@generic T
---@param value T
---@param root table
---@return T
function class.check_self(value, root)
  if
    not class.descends(value, root) or rawget(value --[[@as table]], "__index") ~= nil
  then
    check.expected(value, "self", root.__name)
  end
  return value
end

---@param parent table?
---@param root table
---@param maker string
---@return table
function class.new(parent, root, maker)
  local new = { __name = root.__name }
  new.__index = new
  return setmetatable(new, parent == nil and root or class.check(parent, "parent", root, maker))
end

return class
