local M = {}
function M.jump_height()
  return 25
end
return M
