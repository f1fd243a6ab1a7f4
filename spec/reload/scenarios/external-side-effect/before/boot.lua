SINK:write("started;")
return {
  version = function()
    return 1
  end,
}
