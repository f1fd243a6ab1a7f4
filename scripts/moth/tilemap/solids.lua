-- Decides which tiles and objects collide, and with which boxes.
local check = require "moth.support.check"
local node = require "moth.support.node"

local solids = {}

local KINDS = { "one_way", "sensor", "solid" }
local COLLISION_NAMES = { collision = true, collisions = true }
-- These have no area, and are often notes or markers.
local IGNORED_SHAPES = { point = true, text = true }
local QUARTER_TURN = math.pi / 2

---@class moth.internal.Solid
---@field kind moth.BodyKind
---@field x number
---@field y number
---@field width number
---@field height number

---@param thing { class: string, properties: table<string, any> }
---@return moth.BodyKind|false|nil kind False if it is marked as not solid, and nil if it does not say.
local function get_kind(thing)
  for _, kind in ipairs(KINDS) do
    local value = thing.properties[kind]
    if value == true or value == "true" or value == nil and thing.class == kind then
      return kind
    end
  end
  local solid = thing.properties.solid
  if solid == false or solid == "false" then
    return false
  end
end

---@param thing { class: string, properties: table<string, any> }
---@param inherited moth.BodyKind|false|nil
---@return moth.BodyKind|false|nil
local function override(thing, inherited)
  local kind = get_kind(thing)
  if kind == nil then
    return inherited
  end
  return kind
end

---@param layer moth.internal.Layer?
---@return moth.BodyKind|false|nil
function solids.get_layer_kind(layer)
  if not layer then
    return nil
  end
  local name = layer.info.name
  local inherited = solids.get_layer_kind(layer.group)
  return override(
    layer.info,
    inherited == nil and #name < 16 and COLLISION_NAMES[name:lower()] and "solid" or inherited
  )
end

---@param object moth.MapObject
---@return string
local function describe(object)
  return ("object %d%s"):format(object.id, object.name ~= "" and " " .. node.quote(object.name) or "")
end

---@param object moth.MapObject
---@param where string
---@param fault string
local function refuse(object, where, fault)
  local advice = "only upright rectangles can collide, so replace it or give it the property solid = false"
  check.fail(("%s: %s is %s; %s"):format(where, describe(object), fault, advice))
end

---Moves a box from an object's own axes to those that the object is in.
---@param solid moth.internal.Solid
---@param object moth.MapObject
---@param where string
local function place(solid, object, where)
  local quarters = object.angle / QUARTER_TURN
  if math.abs(quarters - math.floor(quarters + 0.5)) > 1e-6 then
    refuse(object, where, ("a rotated %s"):format(object.shape))
  end
  for _ = 1, math.floor(quarters + 0.5) % 4 do
    solid.x, solid.y, solid.width, solid.height = -solid.y - solid.height, solid.x, solid.height, solid.width
  end
  solid.x, solid.y = solid.x + object.x, solid.y + object.y
end

---@param object moth.MapObject
---@param kind moth.BodyKind|false|nil
---@param where string
---@return moth.internal.Solid?
local function get_rectangle(object, kind, where)
  if not kind or IGNORED_SHAPES[object.shape] then
    return nil
  elseif object.shape ~= "rectangle" then
    refuse(object, where, (object.shape == "ellipse" and "an " or "a ") .. object.shape)
  elseif object.width > 0 and object.height > 0 then
    local solid = { kind = kind, x = 0, y = 0, width = object.width, height = object.height }
    place(solid, object, where)
    return solid
  end
end

---The boxes of a tile that is drawn `width` by `height`, from that box's corner. They follow the picture, which
---tile_painter.c places in the same way.
---@param tile moth.internal.Tile
---@param kind moth.BodyKind
---@param width number
---@param height number
---@param flips { flip_x: boolean?, flip_y: boolean?, flip_diagonal: boolean? }
---@param where string
---@return moth.internal.Solid[]
local function get_tile_boxes(tile, kind, width, height, flips, where)
  local set, boxes = tile.tileset, {}
  where = ("%s: tile %d of tileset %s"):format(where, tile.info.id - set.first_id, node.quote(set.name))
  for _, shape in ipairs(tile.shapes) do
    boxes[#boxes + 1] = get_rectangle(shape, override(shape, kind), where)
  end
  if #tile.shapes == 0 then
    boxes[1] = { kind = kind, x = 0, y = 0, width = tile.width, height = tile.height }
  end
  local scale_x, scale_y = width / tile.width, height / tile.height
  if set.keeps_aspect then
    scale_x, scale_y = math.min(scale_x, scale_y), math.min(scale_x, scale_y)
  end
  local shift = flips.flip_diagonal and (height - width) / 2 or 0
  local center_x, center_y = width / 2 + set.offset_x * scale_x + shift, height / 2 + set.offset_y * scale_y + shift
  for _, box in ipairs(boxes) do
    local x, y = (box.x - tile.width / 2) * scale_x, (box.y - tile.height / 2) * scale_y
    box.width, box.height = box.width * scale_x, box.height * scale_y
    if flips.flip_diagonal then
      x, y, box.width, box.height = y, x, box.height, box.width
    end
    box.x = center_x + (flips.flip_x and -x - box.width or x)
    box.y = center_y + (flips.flip_y and -y - box.height or y)
  end
  return boxes
end

---@param level moth.internal.Level
---@param layer moth.internal.Layer
---@return string
function solids.describe_layer(level, layer)
  return ("%s: layer %s"):format(level.path, node.quote(layer.info.name))
end

---@param tile moth.internal.Tile
---@param layer_kind moth.BodyKind|false|nil
---@return moth.BodyKind|false|nil
function solids.get_tile_kind(tile, layer_kind)
  return layer_kind ~= false and override(tile.info, layer_kind or #tile.shapes > 0 and "solid" or nil)
end

---@param level moth.internal.Level
---@param layer moth.internal.Layer
---@param id integer
---@param flip_x boolean
---@param flip_y boolean
---@param flip_diagonal boolean
---@return moth.internal.Solid[] boxes From the corner of the cell.
function solids.of_cell(level, layer, id, flip_x, flip_y, flip_diagonal)
  local tile = id > 0 and level.catalog:get(id)
  local kind = tile and solids.get_tile_kind(tile, solids.get_layer_kind(layer))
  if not (tile and kind) then
    return {}
  end
  local fills = tile.tileset.fills_cell
  local width, height = fills and level.tile_width or tile.width, fills and level.tile_height or tile.height
  local flips = { flip_x = flip_x, flip_y = flip_y, flip_diagonal = flip_diagonal }
  local boxes = get_tile_boxes(tile, kind, width, height, flips, solids.describe_layer(level, layer))
  for _, box in ipairs(boxes) do
    box.y = box.y + level.tile_height - height
  end
  return boxes
end

---A tile object does not collide merely because its tile has boxes: most stand for things that the game spawns.
---@param level moth.internal.Level
---@param object moth.MapObject
---@param layer_kind moth.BodyKind|false|nil
---@param where string
---@return moth.internal.Solid[] boxes In the map's pixels.
function solids.of_object(level, object, layer_kind, where)
  local kind = layer_kind ~= false and override(object, layer_kind)
  if not (kind and object.tile and object.width > 0 and object.height > 0) then
    return { not object.tile and get_rectangle(object, kind, where) or nil }
  end
  local tile = level.catalog:check(object.tile, "tile")
  local boxes = get_tile_boxes(tile, kind, object.width, object.height, object, where)
  for _, box in ipairs(boxes) do
    place(box, object, where)
  end
  return boxes
end

return solids
