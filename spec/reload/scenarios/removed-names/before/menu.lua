local M = { debug = true }
local bonus, opened = 5, 0
function M.cheat()
  return bonus
end
function M.open()
  opened = opened + 1
  return opened + bonus
end
return M
