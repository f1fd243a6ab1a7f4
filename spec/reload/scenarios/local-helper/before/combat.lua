local M = {}
local function armour(n)
  return n - 1
end
local function resolve(n)
  return armour(n) * 2
end
function M.damage(n)
  return resolve(n)
end
function M.resolver()
  return resolve
end
return M
