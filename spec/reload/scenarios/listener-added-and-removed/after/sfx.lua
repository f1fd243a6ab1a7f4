local bus = require "bus"
bus.on("hit", function()
  return "thud"
end)
bus.on("hit", function()
  return "spark"
end)
