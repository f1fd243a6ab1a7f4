-- Writes what the scripts make. Paths are the system's, so the scripts are run from the project's root.
local output = {}

---@param path string In a folder that exists.
---@param contents string
function output.save(path, contents)
  local file = assert(io.open(path, "wb"))
  assert(file:write(contents))
  assert(file:close())
end

return output
