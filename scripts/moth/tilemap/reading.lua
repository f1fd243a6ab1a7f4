-- What the parts of one map share while they are read: its files, and its allowances.
local graphics = require "moth.graphics"
local node = require "moth.support.node"
local properties = require "moth.tilemap.properties"
local tmx = require "moth.tilemap.tmx"

-- For a whole map. Compression and templates let a small file ask for much.
local LIMITS = {
  cells = 1 << 25,
  ["16x16 blocks of tiles"] = 1 << 18,
  layers = 10000,
  tilesets = 1000,
  ["different tiles"] = 1 << 18,
  ["animation frames"] = 1000000,
  objects = 100000,
  ["object properties and points"] = 4000000,
  ["image pixels"] = 1 << 29,
}

---@class moth.internal.Reading
---@field watch fun(path: string)
---@field spent table<string, integer>
---@field images table<moth.Image, true> Keeps them alive, so that they reload.
local Reading = {}
Reading.__index = Reading

---Raises if the map would pass one of its limits.
---@param place moth.internal.Node
---@param what string
---@param amount integer
function Reading:spend(place, what, amount)
  local total = (self.spent[what] or 0) + amount
  if total > LIMITS[what] then
    place:fail("the map has more %s than the limit of %d", what, LIMITS[what])
  end
  self.spent[what] = total
end

---Reads a file in any of Tiled's notations.
---@param path string
---@param kind "map"|"tileset"|"template"
---@param referrer? moth.internal.Node
---@return moth.internal.Node
function Reading:open(path, kind, referrer)
  self.watch(path)
  local root = node.load(path, referrer)
  local found = root.raw["#tag"] or root.raw.type or kind
  if found ~= kind then
    root:fail("expected a Tiled %s, not %s", kind, node.quote(found))
  elseif root.is_xml then
    tmx.convert(root.raw)
  end
  return root
end

---@param owner moth.internal.Node A tileset, a tile or an image layer.
---@return moth.Image? image Nil if it names none.
function Reading:load_image(owner)
  if owner.raw.has_embedded_image then
    owner:fail "embedded images are not supported; save the image as a file"
  elseif owner:string("image", "") == "" then
    return nil
  end
  local path, key = owner:resolve "image", properties.read_color(owner, "transparentcolor")
  local image = owner:attempt(graphics.load_image, path, key and { color_key = { key[1], key[2], key[3] } })
  if not self.images[image] then
    local width, height = image:get_size()
    self:spend(owner, "image pixels", width * height)
    self.images[image] = true
    self.watch(path)
  end
  return image
end

local reading = {}

---@param watch fun(path: string) Told of every file that the map depends on.
---@return moth.internal.Reading
function reading.new(watch)
  return setmetatable({ watch = watch, spent = {}, images = {} }, Reading)
end

return reading
