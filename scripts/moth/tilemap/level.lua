-- Reads a map file into a level: all that a map holds, which a reload replaces as a whole.
local catalog = require "moth.tilemap.catalog"
local cell = require "moth.tilemap.cell"
local layers = require "moth.tilemap.layers"
local node = require "moth.support.node"
local properties = require "moth.tilemap.properties"
local reading = require "moth.tilemap.reading"
local tile_painter = require "moth.native.tile_painter"

local level = {}

local TILE_SIZE_LIMIT = 16384
-- Whether each is leftward, and upward.
local ORDERS = {
  ["right-down"] = { false, false },
  ["right-up"] = { false, true },
  ["left-down"] = { true, false },
  ["left-up"] = { true, true },
}

---@class moth.internal.Level
---@field path string
---@field reading moth.internal.Reading
---@field catalog moth.internal.Catalog
---@field tile_width integer
---@field tile_height integer
---@field is_infinite boolean
---@field left integer The cells that the map covers; right and bottom are just outside.
---@field top integer
---@field right integer
---@field bottom integer
---@field background number[]
---@field properties table<string, any>
---@field layers moth.internal.Layer[] In drawing order, each group before what it holds.
---@field named table<string, moth.internal.Layer[]> By name, and by "group/name".
---@field objects table<integer|string, moth.MapObject> By id, and by name.
---@field templates table<string, moth.internal.Draft>
---@field originals? table<string, { live: table, values: table }> For hot reload.

---@param self moth.internal.Level
function level.index_objects(self)
  local index = {}
  for _, layer in ipairs(self.layers) do
    for _, object in ipairs(layer.objects) do
      index[object.id], index[object.name] = index[object.id] or object, index[object.name] or object
    end
  end
  index[0], index[""] = nil, nil
  self.objects = index
end

---@param root moth.internal.Node
local function check_kind(root)
  if not (root.raw.layers or root.raw.orientation) then
    root:fail "expected a Tiled map, but there are no layers"
  end
  local orientation = root:string("orientation", "orthogonal")
  if orientation ~= "orthogonal" then
    root:fail("its orientation is %s, and only orthogonal maps are supported", node.quote(orientation))
  end
end

---@param path string Resolved.
---@param watch fun(path: string) Told of every file that the map depends on.
---@return moth.internal.Level
function level.read(path, watch)
  local shared = reading.new(watch)
  local root = shared:open(path, "map")
  check_kind(root)
  local tile_width = root:integer("tilewidth", nil, 1, TILE_SIZE_LIMIT)
  local tile_height = root:integer("tileheight", nil, 1, TILE_SIZE_LIMIT)
  local origin, order = root:child "parallaxorigin", root:enum("renderorder", "right-down", ORDERS)
  local origin_x = root:number("parallaxoriginx", origin:number("x", 0))
  local origin_y = root:number("parallaxoriginy", origin:number("y", 0))
  ---@type moth.internal.Level
  local self = {
    path = path,
    reading = shared,
    catalog = catalog.new(shared, tile_painter.new(tile_width, tile_height, origin_x, origin_y, order[1], order[2])),
    tile_width = tile_width,
    tile_height = tile_height,
    is_infinite = root:boolean("infinite", false),
    left = 0,
    top = 0,
    right = root:integer("width", nil, 0, cell.COORDINATE_LIMIT),
    bottom = root:integer("height", nil, 0, cell.COORDINATE_LIMIT),
    background = properties.read_color(root, "backgroundcolor") or { 0, 0, 0, 1 },
    properties = properties.read(root),
    layers = {},
    named = {},
    objects = {},
    templates = {},
  }
  for reference in root:each("tilesets", "tileset") do
    self.catalog:add_tileset(reference, reference:integer("firstgid", nil, 1, cell.ID))
  end
  layers.read(self, root)
  level.index_objects(self)
  -- Tilesets keep their place in the file for later errors, which must not keep the layers' data alive.
  root.raw = {}
  return self
end

---@param self moth.internal.Level
function level.release(self)
  self.catalog.painter:release()
  for _, layer in ipairs(self.layers) do
    if layer.grid then
      layer.grid:release()
    end
  end
end

return level
