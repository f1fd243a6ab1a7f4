SINK:write("started;")
return {
  version = function()
    return 2
  end,
}
