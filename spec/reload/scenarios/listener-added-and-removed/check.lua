-- A registration added by the edit happens once, a deleted one is withdrawn, and other listeners stay.
return function(reload)
  local bus = require "bus"
  require "sfx"
  bus.on("hit", function()
    return "other"
  end)
  bus.on("die", function()
    return "other"
  end)
  assert(reload())
  local hit = bus.emit("hit")
  assert(hit == "thud,other,spark" or hit == "thud,spark,other", "hit: " .. hit)
  assert(bus.emit("die") == "other", "die: " .. bus.emit("die"))
end
