local M = {}
function M.points(n)
  return n
end
return M
