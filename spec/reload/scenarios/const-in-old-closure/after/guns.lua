local M = {}
local DAMAGE <const> = 8
function M.make()
  return function()
    return DAMAGE
  end
end
return M
