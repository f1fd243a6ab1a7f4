-- A map's bodies in one collision world.
local cell = require "moth.tilemap.cell"
local check = require "moth.support.check"
local solids = require "moth.tilemap.solids"

local BODY_LIMIT = 2000000

---@class moth.internal.Bodies
---@field level moth.internal.Level
---@field world moth.World
---@field options { x: number, y: number, layer: string? }
---@field groups table<integer, moth.Body|moth.Body[]>[] For each layer, by cell or by object.
---@field boxes table<integer, moth.internal.Solid[]>[] For each layer, by the bits of a cell.
---@field body_options moth.BodyOptions Refilled for each body.
---@field planned integer Boxes that were weighed when the level was added.
local Bodies = {}
Bodies.__index = Bodies

---@param column integer
---@param row integer
---@return integer
local function get_key(column, row)
  return row * (2 * cell.COORDINATE_LIMIT + 1) + column
end

---@param held moth.Body|moth.Body[]|nil
local function remove(held)
  if type(held) == "table" then
    for _, body in ipairs(held) do
      body:release()
    end
  elseif held then
    held:release()
  end
end

---@param layer moth.internal.Layer
---@param more integer
function Bodies:plan(layer, more)
  self.planned = self.planned + more
  if self.planned > BODY_LIMIT then
    local where = solids.describe_layer(self.level, layer)
    check.fail(("%s: the map needs more bodies than the limit of %d"):format(where, BODY_LIMIT))
  end
end

---@param layer moth.internal.Layer
---@param key integer
---@param boxes moth.internal.Solid[]
---@param x number
---@param y number
---@param owner table
function Bodies:add(layer, key, boxes, x, y, owner)
  local group, options, count = self.groups[layer.first], self.body_options, #boxes
  -- Most cells have one box, which is held without a list.
  local list = count > 1 and {} or nil
  group[key], options.owner, x, y = list, owner, x + self.options.x, y + self.options.y
  for i = 1, count do
    local box = boxes[i]
    options.kind = box.kind
    local body = self.world:add(x + box.x, y + box.y, box.width, box.height, options)
    if list then
      list[i] = body
    else
      group[key] = body
    end
  end
end

---Raises if the tile has a shape that cannot collide.
---@param layer moth.internal.Layer
---@param bits integer
---@return moth.internal.Solid[]
function Bodies:get_boxes(layer, bits)
  local known = self.boxes[layer.first]
  known[bits] = known[bits] or solids.of_cell(self.level, layer, cell.unpack(bits))
  return known[bits]
end

---Makes a cell's bodies match its tile.
---@param layer moth.internal.Layer
---@param column integer
---@param row integer
function Bodies:update_cell(layer, column, row)
  local level, key, group = self.level, get_key(column, row), self.groups[layer.first]
  local bits = layer.grid:get(column, row)
  if group[key] then
    remove(group[key])
    group[key] = nil
  end
  local boxes = self:get_boxes(layer, bits)
  if boxes[1] then
    local x, y = layer.x + column * level.tile_width, layer.y + row * level.tile_height
    self:add(layer, key, boxes, x, y, level.catalog.tiles[bits & cell.ID].info)
  end
end

---@param layer moth.internal.Layer
function Bodies:add_layer(layer)
  local level, kind = self.level, solids.get_layer_kind(layer)
  self.groups[layer.first], self.boxes[layer.first] = {}, {}
  if layer.grid and kind ~= false then
    local colliding, total = {}, 0
    for id, count in pairs(layer.grid:count_tiles()) do
      local tile = level.catalog:get(id)
      if tile and solids.get_tile_kind(tile, kind) then
        colliding[id], total = true, total + count * math.max(#tile.shapes, 1)
      end
    end
    self:plan(layer, total)
    local places = layer.grid:find(colliding)
    for i = 1, #places, 2 do
      self:update_cell(layer, places[i], places[i + 1])
    end
  end
  local where = solids.describe_layer(level, layer)
  for i, object in ipairs(layer.objects) do
    local tile = level.catalog.tiles[object.tile]
    self:plan(layer, tile and #tile.shapes or 1)
    self:add(layer, i, solids.of_object(level, object, kind, where), 0, 0, object)
  end
end

---@return boolean
function Bodies:has_world()
  return (pcall(self.world.get_count, self.world))
end

function Bodies:remove()
  for _, group in ipairs(self.groups) do
    for _, held in next, group do
      remove(held)
    end
  end
end

local bodies = {}

---Adds all of the level's bodies, or raises and adds none.
---@param level moth.internal.Level
---@param world moth.World
---@param options { x: number, y: number, layer: string? }
---@return moth.internal.Bodies
function bodies.add(level, world, options)
  local self = setmetatable({ level = level, world = world, options = options, groups = {}, boxes = {} }, Bodies)
  self.planned, self.body_options = 0, { layer = options.layer }
  for _, layer in ipairs(level.layers) do
    local ok, message = pcall(self.add_layer, self, layer)
    if not ok then
      self:remove()
      error(message, 0)
    end
  end
  return self
end

local NOWHERE = { add = function() end }

---Raises what `add` would of the level's shapes and their number.
---@param level moth.internal.Level
function bodies.check(level)
  bodies.add(level, NOWHERE --[[@as moth.World]], { x = 0, y = 0 })
end

return bodies
