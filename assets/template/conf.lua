---@type moth.Conf
return {
  title = "TITLE",
  width = 960,
  height = 540,
}
