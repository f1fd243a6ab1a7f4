local M = {}
local DAMAGE <const> = 1
function M.make()
  return function()
    return DAMAGE
  end
end
return M
