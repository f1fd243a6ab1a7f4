local M, x = {}, 0
local STEP = 10
function M.walk()
  x = x + STEP
  return x
end
return M
