local Actor = require("flat_class")()
function Actor:speed()
  return 2
end
function Actor:sound()
  return "hm"
end
return Actor
