local M = {}
local SPEED = 200
local score, x = 0, 0
function M.update(dt)
  x = x + SPEED * dt
  score = score + 1
end
function M.status()
  return score, x
end
return M
