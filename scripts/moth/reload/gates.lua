-- While a top level runs, each function that reaches outside Lua (the engine's, and I/O) is swapped for a gate that
-- hands the call to the reloader. The swap covers aliases and methods too, and is undone afterwards, so gates cost a
-- running game nothing.
local slots = require "moth.reload.slots"
local state = require "moth.game.state"

local gates = {}

---@class moth.internal.Callee
---@field name string
---@field module? string "graphics", "io", and so on; nil for a method.
---@field is_native boolean

local LIBRARY = {
  _G = "print warn collectgarbage",
  io = "close flush input lines open output popen read tmpfile write",
  math = "random randomseed",
  os = "clock date execute exit remove rename time tmpname",
}
-- These only make a table, which is merged like any other that the file makes.
local PLAIN = { new_class = true }
local WEAK_KEYS = { __mode = "k" }

---False for a function that needs no gate.
---@type table<function, moth.internal.Callee|false>
gates.callees = setmetatable({}, WEAK_KEYS)

---Gates, and functions that never get one.
---@type table<function, true>
gates.settled = setmetatable({}, WEAK_KEYS)

---@type fun(fn: function, ...: any): ...
gates.handle = nil

local callees, module_names = gates.callees, {}
local gate_of, original_of = setmetatable({}, WEAK_KEYS), setmetatable({}, WEAK_KEYS)
local swapped = {}

---@param fn function
---@param name string
---@param module? string
local function add_callee(fn, name, module)
  callees[fn] = { name = name, module = module, is_native = debug.getinfo(fn, "S").what == "C" }
end

---Call once, before the game's code can change its library.
function gates.start()
  for name, module in pairs(state.globals.package.loaded) do
    local is_engine = name:find "^moth"
    module_names[module] = name:gsub("^moth%.", "")
    for key, value in pairs(module) do
      if type(value) == "function" and is_engine and not PLAIN[key] then
        add_callee(value, key, module_names[module])
      elseif type(value) == "function" then
        callees[value] = false
      end
    end
  end
  for module, names in pairs(LIBRARY) do
    for name in names:gmatch "%S+" do
      add_callee(state.globals[module][name], name, module)
    end
  end
  for _, search in ipairs(state.globals.package.searchers) do
    callees[search] = false
  end
end

-- Not a tail call: errors name the function after the frame that the game called.
local function pass(...)
  return ...
end

---@param fn function
---@param name? string For a function that has not been met before.
---@return function
function gates.get_gate(fn, name)
  if not callees[fn] then
    add_callee(fn, name or "?")
  end
  if not gate_of[fn] then
    local function gate(...)
      return pass(gates.handle(fn, ...))
    end
    gate_of[fn], original_of[gate], gates.settled[gate] = gate, fn, true
  end
  return gate_of[fn]
end

---@param value any
---@return any # The function behind a gate; any other value as it is.
function gates.unwrap(value)
  return original_of[value] or value
end

-- Methods are met as their objects turn up. Native closures, such as coroutine.wrap's, belong to the game.
---@param fn function
---@param holder moth.internal.Holder
---@param key any
local function classify(fn, holder, key)
  local name = type(holder) == "function" and debug.getupvalue(holder, key) or key
  local info = debug.getinfo(fn, "Su")
  local is_closure = info.what == "C" and info.nups > 0 and name ~= "release"
  if type(name) ~= "string" or is_closure or (name:find "^__" and name ~= "__call") then
    callees[fn] = false
  else
    add_callee(fn, name, module_names[holder])
  end
end

---Makes sure that a gate which the game has stored is taken out again.
---@param holder moth.internal.Holder
---@param value any
function gates.note(holder, value)
  if original_of[value] then
    swapped[holder] = true
  end
end

---@param sites any[] From `heap.record`.
---@param with_random boolean
function gates.cover(sites, with_random)
  for i = 1, #sites, 2 do
    local holder, key = sites[i], sites[i + 1]
    local fn = slots.get(holder, key)
    if callees[fn] == nil and not original_of[fn] then
      classify(fn, holder, key)
    end
    if not callees[fn] then
      gates.settled[fn] = true
    elseif with_random or callees[fn].module ~= "math" then
      slots.set(holder, key, gates.get_gate(fn))
      swapped[holder] = true
    end
  end
end

function gates.uncover()
  for holder in pairs(swapped) do
    if type(holder) == "function" then
      for index, _, value in slots.each_upvalue(holder) do
        debug.setupvalue(holder, index, original_of[value] or value)
      end
    else
      for key, value in next, holder do
        if original_of[value] then
          rawset(holder, key, original_of[value])
        end
      end
    end
  end
  swapped = {}
end

---Lets a walk of the whole heap take out every gate, wherever the game has put it.
---@param replacements table
function gates.retire(replacements)
  for gate, fn in pairs(original_of) do
    replacements[gate], gates.settled[gate] = fn, nil
  end
  gate_of, original_of = setmetatable({}, WEAK_KEYS), setmetatable({}, WEAK_KEYS)
end

return gates
