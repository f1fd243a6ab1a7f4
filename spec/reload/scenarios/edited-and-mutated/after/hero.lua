local M = { gold = 500, xp = 0 }
local lives = 9
function M.play()
  lives = lives - 1
  M.gold = M.gold + 5
  M.xp = M.xp + 1
end
function M.lives()
  return lives
end
return M
