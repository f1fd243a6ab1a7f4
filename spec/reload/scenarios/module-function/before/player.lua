local M = {}
function M.jump_height()
  return 10
end
return M
