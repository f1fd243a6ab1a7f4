local M = {}
local seed = math.random(1 << 40)
local started = os.clock()
function M.info()
  return "v1", seed, started
end
return M
