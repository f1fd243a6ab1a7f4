-- Collects garbage in the time that a frame has to spare, so that Lua seldom has to in the middle of one.
local system = require "moth.native.system"

local collector = {}

-- Lua starts a cycle by itself when the heap has doubled; starting sooner keeps ahead of it.
local GROWTH, LEAST_GROWTH_KB, LONGEST_SLICE = 1.4, 512, 0.0005

local threshold_kb, is_collecting = 0.0, false

---@return number seconds Spent.
function collector.step()
  is_collecting = is_collecting or collectgarbage "count" > threshold_kb
  if not is_collecting or not collectgarbage "isrunning" then
    return 0.0
  end
  local start = system.get_time()
  repeat
    if collectgarbage("step", 0) then
      is_collecting, threshold_kb = false, collectgarbage "count" * GROWTH + LEAST_GROWTH_KB
    end
  until not is_collecting or system.get_time() - start > LONGEST_SLICE
  return system.get_time() - start
end

return collector
