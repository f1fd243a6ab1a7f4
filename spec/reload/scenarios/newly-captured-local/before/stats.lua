local M = {}
local kills = 0
function M.kill()
  kills = kills + 1
end
function M.label()
  return "kills"
end
return M
