local M = {}
local DAMAGE = 8
local function label(n)
  return "blast" .. n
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
