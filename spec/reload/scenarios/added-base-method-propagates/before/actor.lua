local Actor = require("flat_class")()
function Actor:speed()
  return 1
end
return Actor
