---@meta moth.native.assets

---@class moth.native.assets
local assets = {}

---Says that `object` was made from the resolved `path`. When that file changes, `reload(object)` updates the object
---in place, or raises and leaves it as it was. Call it once for each file that the object came from.
---@param object table|userdata
---@param path string
---@param reload fun(object: any)
function assets.watch(object, path, reload) end

---Receives every later `watch`, the bindings' too, until the game stops.
---@param listener fun(object: any, path: string, reload: fun(object: any))
function assets.set_listener(listener) end

return assets
