local M = {}
function M.explode()
  return "boom"
end
return M
