local M = { actors = {} }
function M.spawn(kind, speed)
  table.insert(M.actors, { kind = kind, speed = speed, hp = 5 })
end
return M
