local files = require "moth.files"

---Orthogonal maps made with Tiled.
---@class moth.tilemap
local tilemap = {}

---Loads a map from TMX, JSON or a Lua export, with its tilesets, templates and images. Each call gives a new map.
---@param path string
---@return moth.Map
function tilemap.load(path)
  return require("moth.tilemap.map").load(files.resolve(path))
end

return tilemap
