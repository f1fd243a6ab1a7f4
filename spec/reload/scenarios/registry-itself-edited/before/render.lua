require("systems").add(function()
  return "draw"
end)
