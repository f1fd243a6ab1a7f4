-- The rules are played out on a flat field. Only drawing knows about perspective.
local field = { WIDTH = 400, HEIGHT = 270 }

local FAR_SCALE, NEAR_SCALE = 1.3, 2.25 -- at the field's back and front edges
local FAR_Y, NEAR_Y = 178, 492 -- where those edges lie on the screen

---Where a point of the field is on the screen, and how large things are there.
---@param x number
---@param y number
---@return number screen_x
---@return number screen_y
---@return number scale
function field.project(x, y)
  local scale = 1 / (1 / FAR_SCALE + (1 / NEAR_SCALE - 1 / FAR_SCALE) * y / field.HEIGHT)
  local nearness = (scale - FAR_SCALE) / (NEAR_SCALE - FAR_SCALE)
  return 480 + (x - field.WIDTH / 2) * scale, FAR_Y + (NEAR_Y - FAR_Y) * nearness, scale
end

return field
