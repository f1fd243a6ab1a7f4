local opening = require("wallet").gold
return {
  text = function()
    return "had " .. opening
  end,
}
