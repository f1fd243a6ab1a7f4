local Actor = require("flat_class")()
function Actor:speed()
  return self:boost()
end
function Actor:boost()
  return 9
end
return Actor
