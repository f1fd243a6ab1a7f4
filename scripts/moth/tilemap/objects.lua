-- Reads objects, with what they inherit from their templates and tiles.
local cell = require "moth.tilemap.cell"
local properties = require "moth.tilemap.properties"

local objects = {}

---@alias moth.MapShape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile"

---Something placed in an object layer. Tile objects are drawn from these fields, so a game may move or hide them.
---@class moth.MapObject
---@field id integer
---@field name string
---@field class string Its own, or else its template's or its tile's.
---@field layer string
---@field shape moth.MapShape
---@field x number The top left corner, for tile objects too, in the map's pixels.
---@field y number
---@field width number
---@field height number
---@field angle number About `x`, `y`.
---@field visible boolean
---@field opacity number
---@field properties table<string, any> Its own, over its template's, over its tile's.
---@field points? number[] x1, y1, x2, y2, ... of a polygon or a polyline, in the map's pixels.
---@field text? string
---@field tile? integer The tile id of a tile object.
---@field flip_x? boolean
---@field flip_y? boolean
---@field flip_diagonal? boolean

---An object as its file gives it, with the gaps filled from its template.
---@class moth.internal.Draft
---@field name string
---@field class string
---@field shape moth.MapShape
---@field width number
---@field height number
---@field degrees number
---@field visible boolean
---@field opacity number
---@field points? number[]
---@field text? string
---@field cell integer
---@field properties table<string, any>
---@field template? moth.internal.Draft

---@type moth.internal.Draft
local BLANK = {
  name = "",
  class = "",
  shape = "rectangle",
  width = 0,
  height = 0,
  degrees = 0,
  visible = true,
  opacity = 1,
  cell = 0,
  properties = {},
}

---@param node moth.internal.Node
---@param key string
---@return number[]
local function read_points(node, key)
  local points = {}
  local function add(point)
    points[#points + 1], points[#points + 2] = point:number "x", point:number "y"
  end
  if type(node.raw[key]) == "string" then
    local point = node:wrap({}, key)
    for pair in node.raw[key]:gmatch "%S+" do
      point.raw.x, point.raw.y = pair:match "^([^,]*),(.*)"
      add(point)
    end
  else
    for point in node:each(key, "point") do
      add(point)
    end
  end
  return points
end

---@param node moth.internal.Node
---@param base moth.internal.Draft
---@return moth.MapShape shape
---@return number[]? points
---@return string? text
local function read_shape(node, base)
  local raw = node.raw
  if raw.polygon or raw.polyline then
    local shape = raw.polygon and "polygon" or "polyline"
    return shape, read_points(node, shape)
  elseif raw.text then
    return "text", nil, (type(raw.text) == "table" and node:child "text" or node):string("text", "")
  end
  for _, shape in ipairs { "ellipse", "capsule", "point" } do
    if raw[shape] or raw.shape == shape then
      return shape
    end
  end
  return base.shape, base.points, base.text
end

---@param node moth.internal.Node
---@param template? moth.internal.Draft
---@return moth.internal.Draft
function objects.read_draft(node, template)
  local base = template or BLANK
  local name, class, bits = node:string("name", ""), properties.read_class(node), node:integer("gid", 0, 0, cell.LIMIT)
  local width, height = node:number("width", 0), node:number("height", 0)
  local shape, points, text = read_shape(node, base)
  return {
    name = name ~= "" and name or base.name,
    class = class ~= "" and class or base.class,
    shape = shape,
    width = width ~= 0 and width or base.width,
    height = height ~= 0 and height or base.height,
    degrees = node:number("rotation", base.degrees),
    visible = node:boolean("visible", base.visible),
    opacity = node:number("opacity", base.opacity, 0, 1),
    points = points,
    text = text,
    cell = bits & cell.ID ~= 0 and bits or base.cell,
    properties = properties.read(node),
    template = template,
  }
end

---@param object moth.MapObject
---@param x number Along the object's own axes, from its corner.
---@param y number
---@return number x
---@return number y
function objects.to_map(object, x, y)
  if object.angle == 0 then
    return object.x + x, object.y + y
  end
  local cosine, sine = math.cos(object.angle), math.sin(object.angle)
  return object.x + x * cosine - y * sine, object.y + x * sine + y * cosine
end

---@param own table<string, any>
---@param inherited table<string, any>
---@return integer count
local function inherit(own, inherited)
  local count = 0
  for name, value in next, inherited do
    count = count + 1
    if own[name] == nil then
      own[name] = value
    end
  end
  return count
end

---@param object moth.MapObject
---@param tile moth.internal.Tile
local function fit_to_tile(object, tile)
  local width, height = tile.info.image:get_size()
  object.shape, object.class = "tile", object.class ~= "" and object.class or tile.info.class
  object.width = object.width ~= 0 and object.width or width
  object.height = object.height ~= 0 and object.height or height
  local anchor = tile.tileset.anchor
  object.x, object.y = objects.to_map(object, -anchor[1] * object.width, -anchor[2] * object.height)
end

---@param node moth.internal.Node
---@param draft moth.internal.Draft
---@param place { name: string, offset_x: number, offset_y: number } Its layer.
---@param tile? moth.internal.Tile
---@return moth.MapObject object
---@return integer copied How many properties and points it took.
function objects.build(node, draft, place, tile)
  ---@type moth.MapObject
  local object = {
    id = node:integer("id", 0, 0),
    name = draft.name,
    class = draft.class,
    layer = place.name,
    shape = draft.shape,
    x = node:number("x", 0) + place.offset_x,
    y = node:number("y", 0) + place.offset_y,
    width = draft.width,
    height = draft.height,
    angle = math.rad(draft.degrees),
    visible = draft.visible,
    opacity = draft.opacity,
    properties = draft.properties,
    text = draft.text,
  }
  local copied = inherit(object.properties, (draft.template or BLANK).properties)
  if tile then
    object.tile, object.flip_x, object.flip_y, object.flip_diagonal = cell.unpack(draft.cell)
    fit_to_tile(object, tile)
    copied = copied + inherit(object.properties, tile.info.properties)
  elseif draft.points then
    local points = {}
    for i = 1, #draft.points, 2 do
      points[i], points[i + 1] = objects.to_map(object, draft.points[i], draft.points[i + 1])
    end
    object.points, copied = points, copied + #points // 2
  end
  return object, copied
end

return objects
