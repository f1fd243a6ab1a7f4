local M = {}
local image = io.open(package.searchpath("blue", package.path))
local cache = io.tmpfile()
function M.pixels()
  image:seek("set")
  return image:read("a")
end
function M.cache()
  return cache
end
return M
