-- Reads one tileset: a sheet cut into a grid, or a collection of images.
local cell = require "moth.tilemap.cell"
local objects = require "moth.tilemap.objects"
local properties = require "moth.tilemap.properties"

local SIZE_LIMIT = 16384
local IN_TILE = { name = "", offset_x = 0, offset_y = 0 }

-- The point of a tile object's box that its position names.
local ANCHORS = {
  topleft = { 0, 0 },
  top = { 0.5, 0 },
  topright = { 1, 0 },
  left = { 0, 0.5 },
  center = { 0.5, 0.5 },
  right = { 1, 0.5 },
  bottomleft = { 0, 1 },
  bottom = { 0.5, 1 },
  bottomright = { 1, 1 },
  unspecified = { 0, 1 },
}

---What a tileset says of one of its tiles.
---@class moth.internal.TileEntry
---@field node moth.internal.Node
---@field class string
---@field properties table<string, any>
---@field shapes moth.MapObject[] From the tile collision editor, in the pixels of its picture.
---@field frames { index: integer, milliseconds: integer }[]

---@class moth.internal.Tileset
---@field node moth.internal.Node
---@field name string
---@field properties table<string, any>
---@field first_id integer Set by the map.
---@field span integer One more than its highest index.
---@field entries table<integer, moth.internal.TileEntry> By index, from 0.
---@field offset_x number
---@field offset_y number
---@field anchor number[]
---@field fills_cell boolean
---@field keeps_aspect boolean
---@field sheet? moth.Image
---@field grid { width: integer, height: integer, margin: integer, spacing: integer, columns: integer, count: integer }
local Tileset = {}
Tileset.__index = Tileset

---@param reading moth.internal.Reading
---@param index integer
---@return moth.Image? picture Nil if there is no such tile.
function Tileset:cut(reading, index)
  local grid, entry = self.grid, self.entries[index]
  if self.sheet and index < grid.count then
    local x = grid.margin + index % grid.columns * (grid.width + grid.spacing)
    local y = grid.margin + index // grid.columns * (grid.height + grid.spacing)
    return self.node:attempt(self.sheet.new_region, self.sheet, x, y, grid.width, grid.height)
  end
  local image = entry and reading:load_image(entry.node)
  if not image then
    return nil
  end
  local tile, width, height = entry.node, image:get_size()
  local x, y = tile:integer("x", 0, 0, width - 1), tile:integer("y", 0, 0, height - 1)
  -- The size on file is out of date if the picture has shrunk since.
  local part_width, part_height = tile:integer("width", 0, 0), tile:integer("height", 0, 0)
  width = math.min(part_width > 0 and part_width or width, width - x)
  height = math.min(part_height > 0 and part_height or height, height - y)
  return image:new_region(x, y, width, height)
end

---@param reading moth.internal.Reading
---@param tile moth.internal.Node
---@return moth.internal.TileEntry
local function read_entry(reading, tile)
  local shapes, frames = {}, {}
  for shape in tile:child(tile.raw.objectGroup and "objectGroup" or "objectgroup"):each("objects", "object") do
    reading:spend(shape, "objects", 1)
    local object = objects.build(shape, objects.read_draft(shape), IN_TILE)
    local has_area = object.points or object.shape ~= "text" and object.width > 0 and object.height > 0
    shapes[#shapes + 1] = has_area and object or nil
  end
  for frame in tile:each("animation", "frame") do
    frames[#frames + 1] =
      { index = frame:integer("tileid", nil, 0, cell.ID), milliseconds = frame:integer("duration", nil, 0) }
  end
  local class, values = properties.read_class(tile), properties.read(tile)
  return { node = tile, class = class, properties = values, shapes = shapes, frames = frames }
end

---JSON from before Tiled 1.2 keys its tiles by index, and keeps their properties apart.
---@param node moth.internal.Node
local function list_keyed_tiles(node)
  local tiles, values, types = node:child "tiles", node:child "tileproperties", node:child "tilepropertytypes"
  if tiles.raw[1] ~= nil then
    return
  end
  local list = {}
  for key in next, values.raw do
    tiles.raw[key] = tiles.raw[key] or {}
  end
  for key, raw in next, tiles.raw do
    local tile = node:wrap(raw, "tile", key).raw
    tile.id, tile.properties, tile.propertytypes = key, tile.properties or values.raw[key], types.raw[key]
    list[#list + 1] = tile
  end
  node.raw.tiles = list
end

---The grid comes from the picture, as in Tiled: `columns` is missing from old files and may be out of date in others.
---@param node moth.internal.Node
---@param sheet moth.Image
local function read_grid(node, sheet)
  local width, height = node:integer("tilewidth", nil, 1, SIZE_LIMIT), node:integer("tileheight", nil, 1, SIZE_LIMIT)
  local margin, spacing = node:integer("margin", 0, 0, SIZE_LIMIT), node:integer("spacing", 0, 0, SIZE_LIMIT)
  local sheet_width, sheet_height = sheet:get_size()
  local columns = math.max((sheet_width - margin + spacing) // (width + spacing), 0)
  local rows = math.max((sheet_height - margin + spacing) // (height + spacing), 0)
  return {
    width = width,
    height = height,
    margin = margin,
    spacing = spacing,
    columns = columns,
    count = columns * rows,
  }
end

local tileset = {}

---@param reading moth.internal.Reading
---@param node moth.internal.Node
---@return moth.internal.Tileset
function tileset.read(reading, node)
  local sheet, offset = reading:load_image(node), node:child "tileoffset"
  local self = {
    node = node,
    name = node:string("name", ""),
    properties = properties.read(node),
    entries = {},
    offset_x = offset:number("x", 0, -SIZE_LIMIT, SIZE_LIMIT),
    offset_y = offset:number("y", 0, -SIZE_LIMIT, SIZE_LIMIT),
    anchor = node:enum("objectalignment", "unspecified", ANCHORS),
    fills_cell = node:enum("tilerendersize", "tile", { tile = false, grid = true }),
    keeps_aspect = node:enum("fillmode", "stretch", { stretch = false, ["preserve-aspect-fit"] = true }),
    sheet = sheet,
    grid = sheet and read_grid(node, sheet) or { count = 0 },
  }
  self.span = self.grid.count
  list_keyed_tiles(node)
  for tile in node:each("tiles", "tile") do
    local index = tile:integer("id", nil, 0, cell.ID)
    self.entries[index], self.span = read_entry(reading, tile), math.max(self.span, index + 1)
  end
  return setmetatable(self, Tileset)
end

return tileset
