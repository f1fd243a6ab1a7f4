local made = 0
return function()
  made = made + 1
  return "ghost" .. made
end
