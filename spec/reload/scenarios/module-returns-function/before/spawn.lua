local made = 0
return function()
  made = made + 1
  return "slime" .. made
end
