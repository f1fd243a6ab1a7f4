---@meta moth.native.watchdog

---@class moth.native.watchdog
local watchdog = {}

---Starts timing a callback. Calls nest, and the outermost counts.
---@param seconds? number|false No limit when absent.
function watchdog.enter(seconds) end

function watchdog.leave() end

return watchdog
