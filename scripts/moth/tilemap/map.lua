-- The public face of a loaded map.
local assets = require "moth.native.assets"
local bodies = require "moth.tilemap.bodies"
local cell = require "moth.tilemap.cell"
local check = require "moth.support.check"
local drawing = require "moth.tilemap.drawing"
local levels = require "moth.tilemap.level"
local merge = require "moth.tilemap.merge"
local state = require "moth.game.state"

---A Tiled map. A layer is named by its own name or as "group/name". Columns and rows count from 0, as Tiled shows them.
---@class moth.Map
---@field package level? moth.internal.Level Nil once released.
---@field package time number
---@field package worlds table<moth.World, moth.internal.Bodies> Weak, so that a map keeps no world alive.
---@field package watch fun(path: string)
local Map = {}
local metatable = { __index = Map, __name = "moth.Map" }

---@class moth.MapBodyOptions
---@field x? number Where the map's origin is in the world; 0 by default.
---@field y? number
---@field layer? string The collision layer of its bodies.

local BODY_OPTIONS = check.new_set "x y layer"

---@param self moth.Map
---@return moth.internal.Level
local function get_level(self)
  return check.instance(self, "self", metatable).level or check.argument("self", "the moth.Map has been released")
end

---@param level moth.internal.Level
---@param name string
---@return moth.internal.Layer[] layers All that have the name.
local function find_layers(level, name)
  local found = level.named[name]
  if not found then
    check.string(name, "layer")
    check.argument("layer", ("%s has no layer '%s'%s"):format(level.path, name, check.suggest(name, level.named)))
  end
  return found
end

---@param level moth.internal.Level
---@param name string
---@return moth.internal.Layer
local function find_tile_layer(level, name)
  for _, layer in ipairs(find_layers(level, name)) do
    if layer.grid then
      return layer
    end
  end
  return check.argument("layer", ("'%s' is not a tile layer"):format(name))
end

---@param world any
local function check_world(world)
  if type(world) ~= "userdata" or getmetatable(world) ~= "moth.World" then
    check.expected(world, "world", "moth.World")
  elseif not pcall(world.get_count, world) then
    check.argument("world", "the moth.World has been released, or its game has stopped")
  end
end

---Advances the animated tiles.
---@param dt number
function Map:update(dt)
  get_level(self)
  self.time = math.min(self.time + check.number(dt, "dt", 0), 1e12)
end

---@param self moth.Map
---@param first integer
---@param last integer
---@param x? number
---@param y? number
local function draw(self, first, last, x, y)
  local level = get_level(self)
  level.catalog:show(self.time)
  drawing.draw(level, first, last, x == nil and 0 or check.number(x, "x"), y == nil and 0 or check.number(y, "y"))
end

---Draws the visible layers, in the current colour and at the current depth. Parallax applies only under a viewport.
---@param x? number Where the map's origin goes; 0 by default.
---@param y? number
function Map:draw(x, y)
  draw(self, 1, #get_level(self).layers, x, y)
end

---Draws one layer, or all that a group holds, unless it is hidden.
---@param layer string
---@param x? number Where the map's origin goes; 0 by default.
---@param y? number
function Map:draw_layer(layer, x, y)
  local drawn = 0
  for _, found in ipairs(find_layers(get_level(self), layer)) do
    draw(self, math.max(found.first, drawn + 1), found.last, x, y)
    drawn = math.max(drawn, found.last)
  end
end

---Shows or hides every layer of that name. Hidden layers still collide.
---@param layer string
---@param visible boolean
function Map:set_visible(layer, visible)
  for _, found in ipairs(find_layers(get_level(self), layer)) do
    found.info.visible = check.boolean(visible, "visible")
  end
end

---@param layer string
---@return moth.MapLayer layer The lowest, if several have the name.
function Map:get_layer(layer)
  return find_layers(get_level(self), layer)[1].info
end

---@param list? moth.MapLayer[] A table to refill.
---@return moth.MapLayer[] layers From the bottom up, each group before what it holds.
function Map:get_layers(list)
  local layers = get_level(self).layers
  list = check.list(list)
  for i, layer in ipairs(layers) do
    list[i] = layer.info
  end
  return list
end

---The box that the map covers, in pixels. An infinite map's is the one around its chunks.
---@return integer x
---@return integer y
---@return integer width
---@return integer height
function Map:get_bounds()
  local level = get_level(self)
  local width, height = level.tile_width, level.tile_height
  return level.left * width, level.top * height, (level.right - level.left) * width, (level.bottom - level.top) * height
end

---@return integer width
---@return integer height
function Map:get_tile_size()
  local level = get_level(self)
  return level.tile_width, level.tile_height
end

---@return table<string, any> properties The map's own custom properties.
function Map:get_properties()
  return get_level(self).properties
end

---The map's background colour, for `moth.graphics.clear`; opaque black if it has none.
---@return number r
---@return number g
---@return number b
---@return number a
function Map:get_background()
  local color = get_level(self).background
  return color[1], color[2], color[3], color[4]
end

---@param layer? string An object layer or a group; by default, the whole map.
---@param list? moth.MapObject[] A table to refill.
---@return moth.MapObject[] objects In file order, hidden ones included.
function Map:get_objects(layer, list)
  local level = get_level(self)
  local roots, reached = layer ~= nil and find_layers(level, layer) or level.layers, 0
  list = check.list(list)
  for _, root in ipairs(roots) do
    for i = math.max(root.first, reached + 1), root.last do
      local objects = level.layers[i].objects
      table.move(objects, 1, #objects, #list + 1, list)
    end
    reached = math.max(reached, root.last)
  end
  return list
end

---@param key integer|string An object's id, as an object property holds it, or its name.
---@return moth.MapObject? object The first, if several have the name.
function Map:get_object(key)
  return get_level(self).objects[type(key) == "string" and key or check.integer(key, "key")]
end

---The cell that holds a point of the map.
---@param x number
---@param y number
---@return integer column
---@return integer row
function Map:to_cell(x, y)
  local level = get_level(self)
  return math.floor(check.number(x, "x") / level.tile_width), math.floor(check.number(y, "y") / level.tile_height)
end

---@param layer string
---@param column integer
---@param row integer
---@return integer id 0 for an empty cell, and outside the map.
---@return boolean flip_x
---@return boolean flip_y
---@return boolean flip_diagonal
function Map:get_tile(layer, column, row)
  local found, limit = find_tile_layer(get_level(self), layer), cell.COORDINATE_LIMIT
  column, row = check.integer(column, "column"), check.integer(row, "row")
  local is_inside = column >= -limit and column <= limit and row >= -limit and row <= limit
  return cell.unpack(is_inside and found.grid:get(column, row) or 0)
end

---Changes a cell, and its bodies in every world that the map is in.
---@param layer string
---@param column integer Inside the map, unless that is infinite.
---@param row integer
---@param id integer 0 empties the cell.
---@param flip_x? boolean
---@param flip_y? boolean
---@param flip_diagonal? boolean Applied before the other two.
function Map:set_tile(layer, column, row, id, flip_x, flip_y, flip_diagonal)
  local level, limit = get_level(self), cell.COORDINATE_LIMIT
  local found, is_infinite = find_tile_layer(level, layer), level.is_infinite
  column = check.integer(column, "column", is_infinite and -limit or 0, is_infinite and limit or level.right - 1)
  row = check.integer(row, "row", is_infinite and -limit or 0, is_infinite and limit or level.bottom - 1)
  flip_x = flip_x ~= nil and check.boolean(flip_x, "flip_x")
  flip_y = flip_y ~= nil and check.boolean(flip_y, "flip_y")
  flip_diagonal = flip_diagonal ~= nil and check.boolean(flip_diagonal, "flip_diagonal")
  local bits = id == 0 and 0 or cell.pack(level.catalog:check(id, "id").info.id, flip_x, flip_y, flip_diagonal)
  if bits == found.grid:get(column, row) then
    return
  end
  for world, added in next, self.worlds do
    -- A tile that cannot collide is refused before anything changes.
    self.worlds[world] = added:has_world() and added:get_boxes(found, bits) and added or nil
  end
  found.grid:set(column, row, bits)
  for _, added in next, self.worlds do
    added:update_cell(found, column, row)
  end
end

---@param id integer
---@return moth.Tile? tile Nil for 0, the id of an empty cell.
function Map:get_tile_info(id)
  local catalog = get_level(self).catalog
  return id ~= 0 and catalog:check(id, "id").info or nil
end

---The id of a tile, which unlike a number in the source stays right when tilesets are added or grow.
---@param name string The tile's class; or its tileset's name, with `index`.
---@param index? integer The tile's ID as Tiled shows it, from 0.
---@return integer id The lowest, if several tiles match.
function Map:get_tile_id(name, index)
  local catalog = get_level(self).catalog
  return catalog:find(check.string(name, "name"), index ~= nil and check.integer(index, "index", 0, cell.ID) or nil)
end

---Adds a body for each tile and object that collides; its owner is the `moth.Tile` or the `moth.MapObject`. Adding a
---map to the same world again replaces its bodies.
---@param world moth.World
---@param options? moth.MapBodyOptions
function Map:add_to(world, options)
  local level = get_level(self)
  options = check.options(options, BODY_OPTIONS)
  check_world(world)
  local added = bodies.add(level, world, {
    x = options.x == nil and 0 or check.number(options.x, "x"),
    y = options.y == nil and 0 or check.number(options.y, "y"),
    layer = options.layer ~= nil and check.string(options.layer, "layer") or nil,
  })
  self:remove_from(world)
  self.worlds[world] = added
end

---Removes the map's bodies from a world, if it has any there.
---@param world moth.World
function Map:remove_from(world)
  get_level(self)
  check_world(world)
  if self.worlds[world] then
    self.worlds[world]:remove()
    self.worlds[world] = nil
  end
end

---Unlike `remove_from`, this accepts worlds that have been released since.
---@param self moth.Map
local function leave_worlds(self)
  for world, added in next, self.worlds do
    added:remove()
    self.worlds[world] = nil
  end
end

---Removes the map's bodies from every world, and frees its cells now.
function Map:release()
  local level = check.instance(self, "self", metatable).level
  if level then
    leave_worlds(self)
    levels.release(level)
    self.level = nil
  end
end

metatable.__close = Map.release

---@param self moth.Map
---@return boolean
function metatable.__is_released(self)
  return not self.level
end

---@param self moth.Map
local function reload(self)
  local old = self.level
  if not old then
    return
  end
  local new = levels.read(old.path, self.watch)
  merge.inherit_tiles(old, new)
  merge.remember(new)
  local worlds = {}
  for world, added in next, self.worlds do
    worlds[world] = added:has_world() and added.options or nil
  end
  -- Whatever would stop the new bodies from being added must do so while the old map is whole.
  if next(worlds) then
    bodies.check(new)
  end
  merge.adopt(old, new)
  levels.index_objects(new)
  self.level = new
  leave_worlds(self)
  levels.release(old)
  for world, options in next, worlds do
    self:add_to(world, options)
  end
end

local map = {}

---@param path string Resolved.
---@return moth.Map
function map.load(path)
  local self, watched = setmetatable({ time = 0.0, worlds = setmetatable({}, { __mode = "k" }) }, metatable), {}
  function self.watch(file)
    if not watched[file] then
      watched[file] = true
      assets.watch(self, file, reload)
    end
  end
  self.level = levels.read(path, self.watch)
  if state.options.reload then
    merge.remember(self.level)
  end
  return self
end

return map
