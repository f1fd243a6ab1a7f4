local rules = require "rules"
local M = {}
local round = 0
function M.play()
  round = round + 1
  return rules.points(round)
end
return M
