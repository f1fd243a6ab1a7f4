local Wolf = require("flat_class")(require "actor")
function Wolf:sound()
  return "growl"
end
return Wolf
