local M = {}
local PAUSE = 1
local function line(i)
  return "hello " .. i
end
function M.run()
  local say = line
  for i = 1, 9 do
    coroutine.yield(line(i), say(i), PAUSE)
  end
end
return M
