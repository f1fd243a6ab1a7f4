local fall = require("physics").fall
local M = {}
function M.step(v)
  return fall(v)
end
return M
