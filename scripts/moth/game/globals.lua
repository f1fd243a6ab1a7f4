-- A game's own `_G`, with its own copies of Lua's library tables, so that games in one process share nothing.
local engine = require "moth.host.engine"
local hooks = require "moth.game.hooks"

local globals = {}

---@param source table
---@return table
local function copy(source)
  local result = {}
  for key, value in pairs(source) do
    result[key] = value
  end
  return result
end

-- Lua's loaders give a chunk the process's globals unless told otherwise.
---@param game table
local function add_chunk_loaders(game)
  function game.load(chunk, name, mode, ...)
    if select("#", ...) > 0 then
      return load(chunk, name, mode, ...)
    end
    return load(chunk, name, mode, game)
  end
  function game.loadfile(path, mode, ...)
    if select("#", ...) > 0 then
      return loadfile(path, mode, ...)
    end
    return loadfile(path, mode, game)
  end
  function game.dofile(path)
    local chunk, problem = loadfile(path, "bt", game)
    return (chunk or error(problem, 2))()
  end
end

-- Methods that the game adds to its `string` work on strings, until it stops.
---@param game table
local function lend_string_metatable(game)
  local original = getmetatable ""
  local lent = copy(original)
  lent.__index = game.string
  debug.setmetatable("", lent)
  hooks.add("stop", function()
    debug.setmetatable("", original)
  end)
end

---Everything but `moth`, `require` and `package.searchers`.
---@return table
function globals.new()
  local game, loaded = copy(engine.library), {}
  for name, value in pairs(game) do
    if type(value) == "table" then
      game[name] = name == "_G" and game or copy(value)
      loaded[name] = game[name]
    end
  end
  game.package.loaded, game.package.preload = loaded, {}
  add_chunk_loaders(game)
  lend_string_metatable(game)
  return game
end

return globals
