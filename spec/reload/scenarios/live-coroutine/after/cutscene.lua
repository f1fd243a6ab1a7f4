local M = {}
local PAUSE = 5
local function line(i)
  return "howdy " .. i
end
function M.run()
  local say = line
  for i = 1, 9 do
    coroutine.yield(line(i), say(i), PAUSE)
  end
end
return M
