local Object = require "moth.object.base"
local class = require "moth.object.class"

---Classes of game objects, which a scene spawns, moves and draws.
---@class moth.object
local object = {}

---Makes a class whose instances are `moth.Object`s. To extend a method, call the parent's: `Enemy.load(self)`.
---@param parent? table Another class, to inherit its methods and fields.
---@return table class
function object.new_class(parent)
  return class.new(parent, Object, "moth.object.new_class")
end

return object
