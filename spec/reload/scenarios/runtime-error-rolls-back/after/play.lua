local registry = require "registry"
SPEED = 2
function update()
  return -SPEED
end
EXTRA = true
registry.add("half")
registry.missing.field = 1
