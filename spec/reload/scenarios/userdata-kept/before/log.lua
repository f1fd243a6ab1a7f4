local M = {}
local file = io.tmpfile()
function M.write(s)
  file:write(s, ",")
end
function M.dump()
  file:seek("set")
  return file:read("a")
end
return M
