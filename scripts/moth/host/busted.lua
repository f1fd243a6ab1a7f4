-- `moth test`: runs the real busted in this process, where the bindings are.
local busted = {}

---@param arguments string[]
---@return integer status
function busted.run(arguments)
  package.preload["moth.test"] = function()
    return require "moth.test"
  end
  _G.arg = { [0] = "busted", "--ignore-lua", table.unpack(arguments, 2) }
  load("require 'busted.runner' { standalone = false }", "@busted")()
  return 0
end

return busted
