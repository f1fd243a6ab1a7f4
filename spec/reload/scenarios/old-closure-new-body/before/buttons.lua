local M = {}
function M.make()
  local clicks = 0
  return function()
    clicks = clicks + 1
    return "old" .. clicks
  end
end
return M
