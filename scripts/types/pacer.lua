---@meta

---@class moth.PacerOptions
---@field tick_rate? number Ticks a second, from 1 to 1000; 60 by default.

---The loop's own pacing, as a pure object: frame times in, ticks and alpha out.
---@class moth.Pacer
local Pacer = {}

---A frame runs 8 ticks at most (more at a speed over 1 or a tick rate over 120); a longer backlog is dropped.
---@param seconds number How long the last frame took.
---@param speed? number From 0 to 100; 1 by default.
---@return integer ticks
---@return number alpha
function Pacer:advance(seconds, speed) end

function Pacer:release() end
