---@meta moth.native.viewport

---Makes viewports, and tells them and pools where the game is in its loop.
---@class moth.native.viewport
local viewport = {}

---@param options? moth.ViewportOptions
---@param seed integer For shaking.
---@return moth.Viewport
function viewport.new(options, seed) end

---@param dt number
function viewport.begin_tick(dt) end

function viewport.end_tick() end

---It lasts until `renderer.end_frame`.
---@param alpha number
function viewport.begin_draw(alpha) end

return viewport
