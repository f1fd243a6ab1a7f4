local M = {}
function M.idle()
  return "idle"
end
function M.chase()
  return "chase"
end
M.current = M.idle
M.fallback = M.idle
return M
