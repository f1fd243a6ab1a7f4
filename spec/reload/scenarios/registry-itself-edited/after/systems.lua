local M, count, list = {}, 0, {}
function M.add(fn)
  list[count + 1] = fn
  count = count + 1
end
function M.run()
  local out = {}
  for i = 1, count do
    out[i] = list[i]()
  end
  return table.concat(out, ";")
end
return M
