-- moth.reload: applies edits to the running game.

---@class moth.reload
local reload = {}

---@return boolean ok
---@return string? message
---@return string[]? paths
function reload.apply()
  return true, nil, {}
end

return reload
