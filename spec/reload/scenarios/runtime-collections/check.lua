-- Lists the game filled, drained or swapped for another table are left as they are.
return function(reload)
  local swarm = require "swarm"
  swarm.fire()
  swarm.clear()
  swarm.fire()
  swarm.fire()
  swarm.next_wave()
  assert(reload())
  assert(swarm.left() == "b+c", "drained list was refilled or edit ignored")
  assert(swarm.fire() == 3, "filled list was reset")
end
