-- A game's `require`. It looks in package.preload, the engine's public modules, the game's files, and then along
-- package.path and package.cpath.
local check = require "moth.support.check"
local files = require "moth.files"
local source = require "moth.game.source"
local state = require "moth.game.state"

local loader = {}

---Set when reloading is on. It runs each module in the loader's place, to keep a baseline of it.
local reloader

---Runs one of the game's files for the first time.
---@param name string
---@param path string
---@return any
function loader.run_file(name, path)
  if reloader then
    return reloader.load(name, path, files.load(path))
  end
  local chunk, problem = source.compile(files.load(path), path, state.globals)
  return ((chunk or error(problem, 0))(name, path))
end

---@param name string
---@return function|string
---@return string?
local function search_preload(name)
  return state.globals.package.preload[name] or ("no field package.preload['%s']"):format(name), ":preload:"
end

---@param name string
---@return function|string
---@return string?
local function search_game(name)
  local stem = name:gsub("%.", "/")
  for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
    local is_inside, resolved = pcall(files.resolve, path)
    if is_inside and files.is_file(resolved) then
      return loader.run_file, resolved
    end
  end
  local _, problem = pcall(files.load, stem .. ".lua") -- for the near match that it offers
  return (problem:gsub("^.-:%d+: ", "", 1))
end

---@param name string
---@return function|string?
---@return string?
local function search_lua_path(name)
  local path = package.searchpath(name, state.globals.package.path)
  if path then
    local chunk, problem = loadfile(path, "t", state.globals)
    return chunk or error(problem, 0), path
  end
end

---@param name string
---@return function|string?
---@return string?
local function search_c_path(name)
  local path = package.searchpath(name, state.globals.package.cpath)
  if not path then
    return "nothing along package.path or package.cpath"
  end
  local open, problem = package.loadlib(path, "luaopen_" .. name:gsub("%-.*", ""):gsub("%.", "_"))
  return open or check.fail(problem --[[@as string]]), path
end

---@param name string
---@return function open
---@return any where
local function find(name)
  local misses = {}
  for _, search in ipairs(state.globals.package.searchers) do
    local open, where = search(name)
    if type(open) == "function" then
      return open, where
    end
    misses[#misses + 1] = open
  end
  return check.fail(("module '%s' not found:\n\t%s"):format(name, table.concat(misses, "\n\t")))
end

---Gives the game `moth`, `require` and `package.searchers`.
---@param moth table
function loader.install(moth)
  local game, loading = state.globals, {}
  local loaded = game.package.loaded
  game.moth, loaded.moth = moth, moth
  for name, module in pairs(moth) do
    loaded["moth." .. name] = type(module) == "table" and module or nil
  end
  game.package.searchers = { search_preload, search_game, search_lua_path, search_c_path }

  ---@param name string
  ---@return any
  local function get_loaded(name)
    if reloader then
      reloader.note_require(name)
    end
    return loaded[name]
  end

  function game.require(name)
    check.string(name, "name")
    if loaded[name] then
      return get_loaded(name)
    elseif loading[name] and coroutine.status(loading[name]) ~= "dead" then
      local message = "module '%s' is required while it is still loading: the requires form a circle; %s"
      check.fail(message:format(name, "move one into the function that needs it"))
    end
    local open, where = find(name)
    loading[name] = coroutine.running() -- one that dies of an error is not unwound
    local _ <close> = setmetatable({}, {
      __close = function()
        loading[name] = nil
      end,
    })
    local value
    if reloader and open ~= loader.run_file then
      value = reloader.load(name, where, open)
    else
      value = open(name, where)
    end
    if value ~= nil then
      loaded[name] = value
    elseif loaded[name] == nil then
      loaded[name] = true
    end
    return get_loaded(name), where
  end

  if state.options.reload then
    reloader = require "moth.reload.modules"
    reloader.start()
    require("moth.reload.assets").start()
  end
end

---Runs main.lua, as the module "main".
function loader.run_main()
  state.globals.package.loaded.main = loader.run_file("main", "main.lua") or true
end

return loader
