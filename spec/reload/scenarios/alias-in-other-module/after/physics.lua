local M = {}
function M.fall(v)
  return v + 5
end
return M
