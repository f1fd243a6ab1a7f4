---@meta moth.native.pixels

---@class moth.native.pixels
local pixels = {}

---@param bytes string A picture file's contents.
---@param name string What an error calls it.
---@return moth.Pixels
function pixels.decode(bytes, name) end

---Raises unless the two have one size.
---@param a moth.Pixels
---@param b moth.Pixels
---@param tolerance number How far a channel may differ, from 0 to 1.
---@return integer count Pixels that differ by more.
---@return moth.Pixels difference Those in red, over a faded `a`.
function pixels.compare(a, b, tolerance) end

---@param icon moth.Pixels
function pixels.set_window_icon(icon) end

return pixels
