---@type moth.Conf
return { title = "Lamplighter", identity = "moth-puzzle", filter = "linear" }
