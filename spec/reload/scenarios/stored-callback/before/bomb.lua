local M = {}
function M.explode()
  return "pop"
end
return M
