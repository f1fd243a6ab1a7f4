local M = {}
function M.idle()
  return "idle"
end
function M.chase()
  return "sprint"
end
M.current = M.idle
M.fallback = M.chase
return M
