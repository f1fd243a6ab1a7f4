local M, score = {}, 0
function M.add()
  score = score + 10
  return score
end
return M
