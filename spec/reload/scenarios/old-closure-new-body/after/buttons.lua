local M = {}
function M.make()
  local clicks = 0
  return function()
    clicks = clicks + 1
    return "new" .. clicks
  end
end
return M
