-- A local keeps its live value when its only user is renamed and another function starts reading it.
return function(reload)
  local stats = require "stats"
  stats.kill()
  stats.kill()
  assert(reload())
  assert(stats.label() == "kills 2", "live value not found")
  stats.record()
  assert(stats.label() == "kills 3", "variable is not shared")
end
