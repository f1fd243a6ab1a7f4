---@meta moth.native.host

---@class moth.native.host
---@field version string
local host = {}

---@param name string
---@param globals table
---@return function? open Nil when the engine has no such module.
function host.load_module(name, globals) end

---@param prefix string Such as "scripts/types/".
---@return table<string, string> contents By the rest of each name.
function host.get_embedded_files(prefix) end

---Releases every engine object and unmounts the game.
function host.end_game() end

---For specs: calls `body` while only `count` allocations, Lua's and the runtime's, succeed.
---@param count integer
---@param body function
---@param ... any
---@return boolean ok
---@return any result Or the error.
---@return boolean was_refused Whether the call wanted more than `count`.
function host.call_with_allocations(count, body, ...) end

return host
