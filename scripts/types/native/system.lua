---@meta moth.native.system

---@class moth.native.system
local system = {}

---@return number seconds
function system.get_time() end

---@param seconds number
function system.sleep(seconds) end

---@param bytes string
---@return integer hash 64-bit FNV-1a.
function system.hash(bytes) end

return system
