local M = {}
function M.bonus()
  return 50
end
function M.points(n, extra)
  return n + extra
end
return M
