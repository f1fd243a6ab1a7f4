local bus = require "bus"
bus.on("hit", function()
  return "clang"
end)
bus.on("die", function()
  return "wail"
end)
