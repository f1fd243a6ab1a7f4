-- Reloads the objects that were made from files, when those change.
local native = require "moth.native.assets"
local state = require "moth.game.state"
local watch = require "moth.native.watch"

local assets = {}

---@class moth.internal.Asset
---@field reload fun(object: any)
---@field order integer
---@field versions table<string, integer|false> Of each of its files, as last applied.

---@type table<any, moth.internal.Asset>
local watched = setmetatable({}, { __mode = "k" })
local count = 0

---@param path string
---@return integer|false
local function get_version(path)
  return watch.get_version(state.options.source .. "/" .. path) or false
end

---@param object any
---@param path string
---@param reload fun(object: any)
local function add(object, path, reload)
  count = count + 1
  local asset = watched[object] or { order = count, versions = {} }
  watched[object], asset.reload = asset, reload
  if asset.versions[path] == nil then
    asset.versions[path] = get_version(path)
  end
end

function assets.start()
  native.set_listener(add)
end

-- Images and the like are native and made from one file; maps and sheets are tables that are built on them.
---@param a any
---@param b any
---@return boolean
local function is_earlier(a, b)
  if type(a) ~= type(b) then
    return type(a) == "userdata"
  end
  return watched[a].order < watched[b].order
end

---An object that fails to reload stays as it was, and is tried again next time.
---@return string[] paths That were applied.
---@return string? problem The first.
function assets.apply()
  local versions, stale, is_stale = {}, {}, {}
  for object, asset in pairs(watched) do
    for path, version in pairs(asset.versions) do
      if versions[path] == nil then
        versions[path] = get_version(path)
      end
      -- A file that is missing is probably about to be renamed into place.
      if versions[path] and versions[path] ~= version and not is_stale[object] then
        is_stale[object], stale[#stale + 1] = true, object
      end
    end
  end
  table.sort(stale, is_earlier)
  local applied, paths, first_problem = {}, {}, nil
  for _, object in ipairs(stale) do
    local asset = watched[object]
    local is_good, problem = pcall(asset.reload, object)
    first_problem = first_problem or (not is_good and tostring(problem)) or nil
    for path, version in pairs(is_good and asset.versions or {}) do
      if versions[path] and versions[path] ~= version then
        paths[#paths + 1] = not applied[path] and path or nil
        asset.versions[path], applied[path] = versions[path], true
      end
    end
  end
  return paths, first_problem
end

return assets
