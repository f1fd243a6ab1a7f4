require("systems").add(function()
  return "paint"
end)
