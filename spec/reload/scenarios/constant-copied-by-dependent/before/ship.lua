local SPEED = require("tuning").speed
local M, x = {}, 0
function M.fly()
  x = x + SPEED
  return x
end
return M
