local M = {}
local bullets = {}
local waves = { "a", "b", "c" }
function M.fire()
  bullets[#bullets + 1] = {}
  return #bullets
end
function M.clear()
  bullets = {}
end
function M.next_wave()
  return table.remove(waves, 1)
end
function M.left()
  return table.concat(waves, "+")
end
return M
