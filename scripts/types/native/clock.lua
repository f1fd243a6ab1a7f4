---@meta moth.native.clock

---@class moth.native.clock
local clock = {}

---@param options? moth.PacerOptions
---@return moth.Pacer
function clock.new_pacer(options) end

---@return moth.native.Limiter
function clock.new_limiter() end

---@class moth.native.Limiter
local Limiter = {}

---@param now number
---@param max_fps? number
---@param has_vsync? boolean
---@param refresh_rate number 0 when unknown.
---@return number seconds To sleep after this frame.
function Limiter:get_wait(now, max_fps, has_vsync, refresh_rate) end

return clock
