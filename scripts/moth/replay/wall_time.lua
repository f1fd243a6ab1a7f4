-- Puts `os.time()` on record, because `math.randomseed(os.time())` is such a common habit.
local state = require "moth.game.state"

---@param answer fun(call: integer, time: integer): integer Given the call's number and the time that it would get.
return function(answer)
  local os_library = state.globals.os
  local inner, calls = os_library.time, 0
  function os_library.time(date)
    if date ~= nil or state.is_drawing then
      return inner(date)
    end
    calls = calls + 1
    return answer(calls, inner())
  end
end
