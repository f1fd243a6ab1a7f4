local M = {}
local frames = 0
function M.tick()
  frames = frames + 1
  return frames
end
return M
