local M = {}
local BOUNCE <const> = 2
local state <const> = { y = 0, limit = 10 }
function M.step()
  state.y = state.y + BOUNCE
  return state.y, state.limit
end
return M
