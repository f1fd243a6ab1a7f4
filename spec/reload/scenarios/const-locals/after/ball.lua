local M = {}
local BOUNCE <const> = 5
local state <const> = { y = 0, limit = 99 }
function M.step()
  state.y = state.y + BOUNCE
  return state.y, state.limit
end
return M
