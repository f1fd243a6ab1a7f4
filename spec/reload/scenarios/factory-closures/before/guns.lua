local M = {}
local DAMAGE = 1
local function label(n)
  return "shot" .. n
end
function M.make()
  local fired = 0
  return function()
    fired = fired + 1
    return label(fired), DAMAGE
  end
end
M.turret = M.make()
return M
