---@meta moth.native.pack

---Copies of this executable that hold a game. Failures raise. runtime/platform/pack.h has the contracts.
---@class moth.native.pack
local pack = {}

---@return string? path Nil if the file has gone.
function pack.get_executable() end

---@return string[] paths Of the shared libraries that are loaded.
function pack.get_libraries() end

---@return string text The licences of what is built into the executable.
function pack.get_notices() end

---@param output string
function pack.begin(output) end

---@param name string
---@param contents string
function pack.add(name, contents) end

---@param comment string
function pack.finish(comment) end

function pack.abandon() end

---@param path string
function pack.make_runnable(path) end

return pack
