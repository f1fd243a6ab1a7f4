local M, x = {}, 0
function M.move()
  x = x + 8
  return x
end
return M
