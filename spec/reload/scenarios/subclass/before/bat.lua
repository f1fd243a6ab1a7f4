local Entity = require "entity"
local Bat = setmetatable({}, Entity)
Bat.__index = Bat
function Bat.new()
  return setmetatable({}, Bat)
end
function Bat:describe()
  return "flying " .. Entity.describe(self)
end
return Bat
