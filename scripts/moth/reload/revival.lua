-- An unedited call hands back its first result, which the top level may have released when it was done with it. Before
-- an edited call can use such a temporary, it has to be made again.
local effects = require "moth.reload.effects"
local gates = require "moth.reload.gates"

local revival = {}

---@param value any
---@return boolean
local function is_released(value)
  local metatable = debug.getmetatable(value)
  local test = metatable and rawget(metatable, "__is_released")
  return test and test(value)
end

---@param run moth.internal.TopLevel
---@param object any
---@return any # Its stand-in, or itself if the run did not make it.
local function revive(run, object)
  if run.revived[object] then
    return run.revived[object]
  end
  for _, call in ipairs(run.calls) do
    local is_maker = not run.revived[object]
      and call.results
      and call.results[1] == object
      and effects.is_harmless(call)
    local is_setter = run.revived[object] and call[1] == object and gates.callees[call.fn].name:find "^set_"
    if call.earlier and (is_maker or is_setter and not effects.is_painting(call)) then
      local again = { fn = call.fn, count = call.count, table.unpack(call, 1, call.count) }
      revival.supply(run, again)
      local result = effects.invoke(again.fn, table.unpack(again, 1, again.count))
      run.revived[object] = run.revived[object] or result
    end
  end
  return run.revived[object] or object
end

---@param value any
---@return boolean # Whether it is a table of options with a released object among them.
local function holds_released(value)
  if type(value) ~= "table" or debug.getmetatable(value) then
    return false
  end
  for _, member in next, value do
    if is_released(member) then
      return true
    end
  end
  return false
end

---@param call moth.internal.Call
---@return boolean
function revival.is_needed(call)
  for i = 1, call.count do
    if is_released(call[i]) or holds_released(call[i]) then
      return true
    end
  end
  return false
end

---Puts stand-ins in the place of the call's released arguments. They are blank: painting is the caller's to repeat.
---@param run moth.internal.TopLevel
---@param call moth.internal.Call
function revival.supply(run, call)
  for i = 1, call.count do
    if is_released(call[i]) then
      call[i] = revive(run, call[i])
    elseif holds_released(call[i]) and not effects.keeps_tables(call) then
      local options = {}
      for key, member in next, call[i] do
        options[key] = is_released(member) and revive(run, member) or member
      end
      call[i] = options
    end
  end
end

return revival
