-- Anonymous listeners registered at top level are replaced in position, not registered again.
return function(reload)
  local bus = require "bus"
  bus.on("die", function()
    return "first"
  end)
  require "sfx"
  bus.on("hit", function()
    return "last"
  end)
  assert(reload())
  assert(bus.emit("hit") == "clang,last", "hit: " .. bus.emit("hit"))
  assert(bus.emit("die") == "first,wail", "die: " .. bus.emit("die"))
end
