local M = { style = { pad = 4 } }
local flashes = 10
local frames = 0
local function flash()
  flashes = flashes + 1
end
function M.tick()
  flash()
  frames = frames + 1
  return frames
end
function M.flashes()
  return flashes + M.style.pad
end
return M
