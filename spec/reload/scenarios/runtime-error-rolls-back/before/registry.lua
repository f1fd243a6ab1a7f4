local M, count = { names = {} }, 0
function M.add(name)
  count = count + 1
  M.names[count] = name
end
function M.count()
  return count
end
return M
