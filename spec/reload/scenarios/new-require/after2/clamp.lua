CLAMP_LOADS = (CLAMP_LOADS or 0) + 1
local M = {}
function M.apply(v)
  return math.min(v, 12)
end
return M
