-- Draws layers in order, each with what its groups add.
local cell = require "moth.tilemap.cell"
local check = require "moth.support.check"
local graphics = require "moth.graphics"

local drawing = {}

-- Tiled's other modes draw as "normal" does, with the game's current mode.
local BLEND_MODES = { add = "add", multiply = "multiply", screen = "screen" }

---@param layer moth.internal.Layer?
---@return number r
---@return number g
---@return number b
---@return number a 0 if it is hidden.
---@return number parallax_x
---@return number parallax_y
local function get_style(layer)
  local r, g, b, a, parallax_x, parallax_y = 1, 1, 1, 1, 1, 1
  while layer do
    local info = layer.info
    local tint, number = check.table(info.color, "color"), check.number
    r, g, b = r * number(tint[1], "color"), g * number(tint[2], "color"), b * number(tint[3], "color")
    a = info.visible and a * number(info.opacity, "opacity") * number(tint[4] or 1, "color") or 0
    parallax_x = parallax_x * number(info.parallax_x, "parallax_x")
    parallax_y = parallax_y * number(info.parallax_y, "parallax_y")
    layer = layer.group
  end
  return r, g, b, a, parallax_x, parallax_y
end

---@param catalog moth.internal.Catalog
---@param layer moth.internal.Layer
---@param x number
---@param y number
local function draw_layer(catalog, layer, x, y)
  local r, g, b, a, parallax_x, parallax_y = get_style(layer)
  if a <= 0 then
    return
  end
  local painter, opacity = catalog.painter, 1
  painter:set_style(x, y, r, g, b, a, parallax_x, parallax_y)
  if layer.grid then
    painter:draw_grid(layer.grid, layer.x, layer.y)
  elseif layer.image then
    painter:draw_image(layer.image, layer.x, layer.y, layer.repeats_x, layer.repeats_y)
  end
  for i = 1, #layer.drawn do
    local object = layer.objects[layer.drawn[i]]
    if object.visible and object.tile then
      if object.opacity ~= opacity then
        opacity = check.number(object.opacity, "opacity")
        painter:set_style(x, y, r, g, b, a * opacity, parallax_x, parallax_y)
      end
      if not catalog.tiles[object.tile] then
        catalog:check(object.tile, "tile")
      end
      local bits = cell.pack(object.tile, object.flip_x, object.flip_y, object.flip_diagonal)
      painter:draw_object(bits, object.x, object.y, object.width, object.height, object.angle)
    end
  end
end

---@param level moth.internal.Level
---@param first integer
---@param last integer
---@param x number
---@param y number
function drawing.draw(level, first, last, x, y)
  for i = first, last do
    local layer = level.layers[i]
    local blend = BLEND_MODES[layer.blend]
    local outer_blend = blend and graphics.get_blend()
    if blend then
      graphics.set_blend(blend)
    end
    draw_layer(level.catalog, layer, x, y)
    if blend then
      graphics.set_blend(outer_blend)
    end
  end
end

return drawing
