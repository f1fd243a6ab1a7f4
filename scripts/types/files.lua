---@meta moth.files

---The game's own files, whether it is a folder or a zip. Paths are relative to the game and cannot leave it.
---@class moth.files
local files = {}

---Reads a whole file.
---@param path string
---@return string contents
function files.load(path) end

---Writes a file in the game's folder, all or nothing. A zipped or packed game writes to `files/` in its save folder
---instead, where `load` finds it too. For progress and settings, use `moth.storage`.
---@param path string
---@param contents string
function files.save(path, contents) end

---@param path string
---@return boolean
function files.is_file(path) end

---@param path string
---@return boolean
function files.is_folder(path) end

---The names in a folder, sorted.
---@param folder string "" for the game's own.
---@param list? string[] A table to refill.
---@return string[] names
function files.get_names(folder, list) end

---Resolves `.`, `..` and backslashes.
---@param path string
---@param beside? string The file that names `path`, when `path` is relative to it.
---@return string resolved
function files.resolve(path, beside) end

return files
