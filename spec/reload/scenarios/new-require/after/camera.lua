local clamp = require "clamp"
local M, x = {}, 0
function M.move()
  x = clamp.apply(x + 8)
  return x
end
return M
