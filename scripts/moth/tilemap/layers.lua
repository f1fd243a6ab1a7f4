-- Reads a map's layers.
local cell = require "moth.tilemap.cell"
local objects = require "moth.tilemap.objects"
local properties = require "moth.tilemap.properties"
local tile_grid = require "moth.native.tile_grid"

local layers = {}

local KINDS = { tilelayer = "tile", objectgroup = "object", imagelayer = "image", group = "group" }
local ENCODINGS = { csv = "csv", lua = "csv", base64 = "base64" }
local COMPRESSIONS = { [""] = "base64", zlib = "zlib", gzip = "gzip", zstd = "zstd" }
local PATH_LIMIT = 1024

---A game may change `visible`, `opacity`, `color` and the parallax factors. A group's apply to all that it holds.
---@class moth.MapLayer
---@field name string
---@field class string
---@field kind "tile"|"object"|"image"|"group"
---@field properties table<string, any>
---@field offset_x number With its groups' offsets added.
---@field offset_y number
---@field visible boolean
---@field opacity number
---@field color number[] `{ r, g, b, a }`: Tiled's tint colour.
---@field parallax_x number
---@field parallax_y number

---@class moth.internal.Layer
---@field info moth.MapLayer
---@field key integer|string What it is known by after a reload.
---@field path string
---@field x number Its offset, with its groups'.
---@field y number
---@field group? moth.internal.Layer
---@field first integer Its place among the level's layers.
---@field last integer The place of the last layer that it holds, or its own.
---@field blend string
---@field grid? moth.native.TileGrid
---@field image? moth.Image
---@field repeats_x? boolean
---@field repeats_y? boolean
---@field objects moth.MapObject[] In file order.
---@field drawn integer[] The places of its tile objects, in drawing order.

---@param level moth.internal.Level
---@param grid moth.native.TileGrid
---@param node moth.internal.Node A layer or a chunk.
---@param column integer
---@param row integer
---@param encoding string
---@return integer right
---@return integer bottom
local function read_cells(level, grid, node, column, row, encoding)
  local width = node:integer("width", nil, 0, cell.COORDINATE_LIMIT - column)
  local height = node:integer("height", nil, 0, cell.COORDINATE_LIMIT - row)
  local data = type(node.raw.data) == "table" and node.raw.data or node:string "data"
  level.reading:spend(node, "cells", width * height)
  if width * height > 0 then
    local chunks = node:attempt(grid.load, grid, column, row, width, height, data, encoding)
    level.reading:spend(node, "16x16 blocks of tiles", chunks)
  end
  return column + width, row + height
end

---An infinite map covers its chunks, whatever size it claims.
---@param level moth.internal.Level
---@param grid moth.native.TileGrid
---@param node moth.internal.Node
---@param encoding string
local function read_chunks(level, grid, node, encoding)
  local limit = cell.COORDINATE_LIMIT
  level.is_infinite = true
  for chunk in node:each("chunks", "chunk") do
    local left, top = chunk:integer("x", 0, -limit, limit), chunk:integer("y", 0, -limit, limit)
    local is_first = not level.reading.spent.cells
    local right, bottom = read_cells(level, grid, chunk, left, top, encoding)
    if is_first then
      level.left, level.top, level.right, level.bottom = left, top, right, bottom
    end
    level.left, level.top = math.min(level.left, left), math.min(level.top, top)
    level.right, level.bottom = math.max(level.right, right), math.max(level.bottom, bottom)
  end
end

---@type table<string, fun(level: moth.internal.Level, layer: moth.internal.Layer, node: moth.internal.Node)>
local readers = {}

function readers.tile(level, layer, node)
  local grid, encoding = tile_grid.new(), node:enum("encoding", "csv", ENCODINGS)
  encoding = encoding == "base64" and node:enum("compression", "", COMPRESSIONS) or encoding
  local data = node.raw.data
  local is_blank = data == nil or type(data) == "string" and not data:find "%S" or type(data) == "table" and #data == 0
  if node.raw.chunks or level.is_infinite and is_blank then
    read_chunks(level, grid, node, encoding)
  else
    read_cells(level, grid, node, 0, 0, encoding)
  end
  for id in pairs(grid:count_tiles()) do
    level.catalog:require(id, node)
  end
  layer.grid = grid
  layer.x, layer.y =
    layer.x + node:integer("x", 0) * level.tile_width, layer.y + node:integer("y", 0) * level.tile_height
end

function readers.image(level, layer, node)
  layer.image = level.reading:load_image(node)
  layer.repeats_x, layer.repeats_y = node:boolean("repeatx", false), node:boolean("repeaty", false)
  if not (node.raw.offsetx or node.raw.offsety) then
    layer.x, layer.y = layer.x + node:number("x", 0), layer.y + node:number("y", 0)
  end
end

---@param level moth.internal.Level
---@param instance moth.internal.Node
---@return moth.internal.Draft
local function read_template(level, instance)
  local path = instance:resolve "template"
  if not level.templates[path] then
    local root = level.reading:open(path, "template", instance)
    local node = root:wrap(root.raw.object or root:refuse("object", "a table"), "object")
    if node.raw.template then
      node:fail "a template cannot be an instance of a template"
    end
    local draft = objects.read_draft(node)
    if draft.cell ~= 0 then
      -- The tile's id counts from the template's own tileset.
      local reference = root:wrap(root.raw.tileset or root:refuse("tileset", "a table"), "tileset")
      local set = level.catalog:add_tileset(reference)
      local index = (draft.cell & cell.ID) - reference:integer("firstgid", 1, 1, draft.cell & cell.ID)
      if not level.catalog:define(set, index) then
        node:fail("its tileset has no tile %d", index)
      end
      draft.cell = draft.cell & ~cell.ID | set.first_id + index
    end
    level.templates[path] = draft
  end
  return level.templates[path]
end

function readers.object(level, layer, node)
  local place, depths = { name = layer.info.name, offset_x = layer.x, offset_y = layer.y }, {}
  for item in node:each("objects", "object") do
    level.reading:spend(item, "objects", 1)
    local draft = objects.read_draft(item, item.raw.template and read_template(level, item) or nil)
    local tile = draft.cell ~= 0 and level.catalog:require(draft.cell & cell.ID, item) or nil
    local object, copied = objects.build(item, draft, place, tile)
    level.reading:spend(item, "object properties and points", copied)
    layer.objects[#layer.objects + 1] = object
    if tile then
      layer.drawn[#layer.drawn + 1], depths[#layer.objects] = #layer.objects, item:number("y", 0)
    end
  end
  if node:enum("draworder", "topdown", { topdown = true, index = false }) then
    table.sort(layer.drawn, function(a, b)
      return depths[a] < depths[b] or depths[a] == depths[b] and a < b
    end)
  end
end

function readers.group(level, layer, node)
  layers.read(level, node, layer)
end

---@param node moth.internal.Node
---@return moth.MapLayer
local function read_info(node)
  return {
    name = node:string("name", ""),
    class = node:string("class", ""),
    kind = node:enum("type", "tilelayer", KINDS),
    properties = properties.read(node),
    offset_x = node:number("offsetx", 0),
    offset_y = node:number("offsety", 0),
    visible = node:boolean("visible", true),
    opacity = node:number("opacity", 1, 0, 1),
    color = properties.read_color(node, "tintcolor") or { 1, 1, 1, 1 },
    parallax_x = node:number("parallaxx", 1, -1000, 1000),
    parallax_y = node:number("parallaxy", 1, -1000, 1000),
  }
end

---@param level moth.internal.Level
---@param name string
---@param layer moth.internal.Layer
local function add_name(level, name, layer)
  level.named[name] = level.named[name] or {}
  table.insert(level.named[name], layer)
end

---@param level moth.internal.Level
---@param parent moth.internal.Node The map or a group.
---@param group? moth.internal.Layer
function layers.read(level, parent, group)
  for node in parent:each("layers", "layer") do
    level.reading:spend(node, "layers", 1)
    local info, id, place = read_info(node), node:integer("id", 0), #level.layers + 1
    local path = group and group.path:sub(1, PATH_LIMIT) .. "/" .. info.name or info.name
    ---@type moth.internal.Layer
    local layer = {
      info = info,
      key = id > 0 and id or path,
      path = path,
      x = info.offset_x + (group and group.x or 0),
      y = info.offset_y + (group and group.y or 0),
      group = group,
      first = place,
      last = place,
      blend = node:string("mode", "normal"),
      objects = {},
      drawn = {},
    }
    level.layers[place] = layer
    add_name(level, info.name, layer)
    if group then
      add_name(level, path, layer)
    end
    readers[info.kind](level, layer, node)
    layer.last, info.offset_x, info.offset_y = #level.layers, layer.x, layer.y
  end
end

return layers
