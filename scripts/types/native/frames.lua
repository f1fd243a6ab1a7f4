---@meta moth.native.frames

---@class moth.native.frames
local frames = {}

---Makes `old` show what `new` does.
---@param old moth.Image?
---@param new moth.Image
---@return moth.Image frame `old`, or `new` if that is nil or released.
function frames.replace(old, new) end

return frames
