local M, total = {}, 0
local SPEED = 10
function M.drive()
  total = total + SPEED
  return "b" .. total
end
function M.tune(v)
  SPEED = v
end
return M
