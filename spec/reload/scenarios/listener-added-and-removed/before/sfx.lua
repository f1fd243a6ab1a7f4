local bus = require "bus"
bus.on("hit", function()
  return "thud"
end)
bus.on("die", function()
  return "sigh"
end)
