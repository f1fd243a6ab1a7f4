-- Finds the modules whose top levels may have used an edited one: by requiring it, or through its globals.
local modules = require "moth.reload.modules"
local state = require "moth.game.state"

---@param module moth.internal.Module
---@param names table<string, true>
---@return boolean
local function requires_any(module, names)
  for _, name in ipairs(module.baseline.requires) do
    if names[name] then
      return true
    end
  end
  return false
end

---@param module moth.internal.Module
---@param words table<string, true>
---@return boolean
local function mentions_any(module, words)
  for word in (next(words) and module.source or ""):gmatch "[%a_][%w_]*" do
    if words[word] then
      return true
    end
  end
  return false
end

---@param module moth.internal.Module
---@return table<any, moth.internal.Change>
local function get_globals(module)
  return module.baseline.writes.changes[state.globals] or {}
end

---With `TILE = 16` above `require "hero"`, the required file depends on the one that requires it.
---@param all moth.internal.Module[]
---@param edits table<moth.internal.Module, string>
---@return table<string, true> # The modules that have to wait until they are required.
local function find_waiting(all, edits)
  local waiting, constants = {}, {}
  for i = #all, 1, -1 do
    waiting[all[i].name] = mentions_any(all[i], constants) or nil
    for name, change in pairs(edits[all[i]] and get_globals(all[i]) or {}) do
      constants[name] = type(change.after) ~= "table" and type(change.after) ~= "function" or nil
    end
  end
  for _, module in ipairs(all) do
    waiting[module.name] = waiting[module.name] or (not edits[module] and requires_any(module, waiting)) or nil
  end
  return waiting
end

---@param edits table<moth.internal.Module, string>
---@return moth.internal.Module[] affected The edited ones included.
---@return table<string, true> waiting Those that must see the edit of the file that requires them.
return function(edits)
  local all, list, affected = modules.get_all(), {}, {}
  local waiting = find_waiting(all, edits)
  repeat
    local count, globals = #list, {}
    for _, module in ipairs(all) do
      local name = module.name
      if not affected[name] then
        affected[name] = (
          edits[module]
          or waiting[name]
          or requires_any(module, affected)
          or mentions_any(module, globals)
        )
            and true
          or nil
        list[#list + 1] = affected[name] and module
      end
      for global in pairs(affected[name] and get_globals(module) or {}) do
        globals[global] = true
      end
    end
  until #list == count
  return list, waiting
end
