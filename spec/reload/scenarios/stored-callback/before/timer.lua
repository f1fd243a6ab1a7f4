local M, queue = {}, {}
function M.after(delay, fn)
  queue[#queue + 1] = { left = delay, fn = fn }
end
function M.update(dt)
  for i = #queue, 1, -1 do
    local t = queue[i]
    t.left = t.left - dt
    if t.left <= 0 then
      table.remove(queue, i)
      return t.fn()
    end
  end
end
return M
