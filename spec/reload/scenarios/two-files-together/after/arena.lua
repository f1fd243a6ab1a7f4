local rules = require "rules"
local M = {}
local BONUS = rules.bonus()
local round = 0
function M.play()
  round = round + 1
  return rules.points(round, BONUS)
end
return M
