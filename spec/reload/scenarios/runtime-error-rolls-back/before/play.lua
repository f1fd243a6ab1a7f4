local registry = require "registry"
SPEED = 1
function update()
  return SPEED
end
