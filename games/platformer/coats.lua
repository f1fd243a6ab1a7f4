-- Wings and shells are drawn once, in rose. A shader gives them the colours of another row of images/coats.png.
local graphics = moth.graphics

local coats = { NAMES = { "Rose", "Luna", "Lagoon", "Tiger" } }

local swap = graphics.load_shader "swap.frag"
swap:set("coats", graphics.load_image "images/coats.png")

---@param object moth.Object
---@param x number
---@param y number
---@param coat integer
function coats.draw(object, x, y, coat)
  swap:set("row", coat - 1)
  graphics.set_shader(swap)
  object:draw_sprite(x, y)
  graphics.set_shader(nil)
end

return coats
