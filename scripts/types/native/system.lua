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

---Makes the folder if need be.
---@param identity string
---@return string path
function system.get_data_folder(identity) end

return system
