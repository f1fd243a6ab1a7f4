-- Userdata made at top level and used since is kept, and stays open, when its initialiser is unedited.
return function(reload)
  local log = require "log"
  log.write("a")
  assert(reload())
  collectgarbage()
  collectgarbage()
  log.write("b")
  assert(log.dump() == "a,b;", "handle replaced or edit ignored")
end
