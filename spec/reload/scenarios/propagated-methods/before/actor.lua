local Actor = require("flat_class")()
function Actor:speed()
  return 1
end
function Actor:sound()
  return "hm"
end
return Actor
