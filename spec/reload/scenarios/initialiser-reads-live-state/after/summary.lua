local opening = require("wallet").gold
return {
  text = function()
    return "began with " .. opening
  end,
}
