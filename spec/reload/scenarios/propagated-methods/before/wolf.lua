local Wolf = require("flat_class")(require "actor")
function Wolf:sound()
  return "howl"
end
return Wolf
