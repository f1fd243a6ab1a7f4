local M = {}
local kills = 0
function M.record()
  kills = kills + 1
end
function M.label()
  return "kills " .. tostring(kills)
end
return M
