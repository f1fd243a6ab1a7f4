local M, total = {}, 0
local SPEED = 1
function M.drive()
  total = total + SPEED
  return "d" .. total
end
function M.tune(v)
  SPEED = v
end
return M
