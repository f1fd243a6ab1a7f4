---@meta moth.native.events

---runtime/platform/events.h has the contracts.
---@class moth.native.events
local events = {}

---@return string? type Nil when no event is waiting.
---@return string text
---@return integer pad
---@return number x
---@return number y
---@return boolean flag
function events.poll() end

function events.watch_pads() end

---@return table<string, true> controls Every key and button.
function events.get_controls() end

---@return integer handle
function events.attach_virtual_pad() end

---@param handle integer
function events.detach_virtual_pad(handle) end

---@param handle integer
---@param name string
---@param value number
function events.set_virtual_pad(handle, name, value) end

return events
