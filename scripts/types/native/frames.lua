---@meta moth.native.frames

---@class moth.native.frames
local frames = {}

---Makes a new region `width` by `height`, with its pixels at `x`, `y` and transparent margins around them.
---@param region moth.Image
---@param x integer
---@param y integer
---@param width integer
---@param height integer
function frames.add_margins(region, x, y, width, height) end

---Makes `old` show what `new` does.
---@param old moth.Image?
---@param new moth.Image
---@return moth.Image frame `old`, or `new` if that is nil or released.
function frames.replace(old, new) end

return frames
