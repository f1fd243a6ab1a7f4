local M = {}
function M.fall(v)
  return v + 1
end
return M
