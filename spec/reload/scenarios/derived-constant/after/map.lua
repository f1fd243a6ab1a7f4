local M = {}
local TILE = 32
local WIDTH = TILE * 20
local scroll = 0
function M.pan()
  scroll = scroll + 1
  return WIDTH + scroll
end
return M
