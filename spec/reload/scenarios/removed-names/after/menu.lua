local M = {}
local opened = 0
function M.open()
  opened = opened + 1
  return opened
end
return M
