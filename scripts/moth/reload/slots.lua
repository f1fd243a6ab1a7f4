-- One way to read and write every place that holds a value: a table's field, its metatable, a function's upvalue.
local slots = {}

---The key that stands for a table's metatable.
slots.METATABLE = {}

local Range = {}

---A key that stands for a stretch of a list. It can only be emptied.
---@param first integer
---@param last integer
---@return { first: integer, last: integer }
function slots.new_range(first, last)
  return setmetatable({ first = first, last = last }, Range)
end

---@param key any
---@return boolean
function slots.is_range(key)
  return type(key) == "table" and debug.getmetatable(key) == Range
end

---@alias moth.internal.Holder table|function

---@param holder moth.internal.Holder
---@param key any For a function, the upvalue's number.
---@return any
function slots.get(holder, key)
  if type(holder) == "function" then
    return (select(2, debug.getupvalue(holder, key)))
  elseif key == slots.METATABLE then
    return debug.getmetatable(holder)
  end
  return rawget(holder, key)
end

---@param holder moth.internal.Holder
---@param key any
---@param value any
function slots.set(holder, key, value)
  if type(holder) == "function" then
    debug.setupvalue(holder, key, value)
  elseif key == slots.METATABLE then
    debug.setmetatable(holder, value)
  elseif slots.is_range(key) then
    for i = key.first, key.last do
      rawset(holder, i, nil)
    end
  else
    rawset(holder, key, value)
  end
end

---@param fn function
---@return fun(): integer?, string, any # Each upvalue's number, name and value.
function slots.each_upvalue(fn)
  local index = 0
  return function()
    index = index + 1
    local name, value = debug.getupvalue(fn, index)
    return name and index, name, value
  end
end

local variables = setmetatable({}, { __mode = "v" })

---Many functions can share an upvalue, and they come and go. This gives the variable one holder of its own, with key 1.
---@param fn function
---@param index integer
---@return function
function slots.get_variable(fn, index)
  local id = debug.upvalueid(fn, index)
  local holder = variables[id]
  if not holder then
    local variable = nil
    holder = function()
      return variable
    end
    debug.upvaluejoin(holder, 1, fn, index)
    variables[id] = holder
  end
  return holder
end

---Writes that can be taken back.
---@class moth.internal.Journal
---@field package entries table[]
local Journal = {}
Journal.__index = Journal

---@return moth.internal.Journal
function slots.new_journal()
  return setmetatable({ entries = {} }, Journal)
end

---@param holder moth.internal.Holder
---@param key any
---@param value any
function Journal:set(holder, key, value)
  self:note(holder, key, slots.get(holder, key))
  slots.set(holder, key, value)
end

---For a write that has already happened.
---@param holder moth.internal.Holder
---@param key any
---@param before any
function Journal:note(holder, key, before)
  self.entries[#self.entries + 1] = { holder, key, before }
end

---@param list table
---@param position integer
---@param value any
function Journal:insert(list, position, value)
  for i = rawlen(list), position, -1 do
    self:set(list, i + 1, rawget(list, i))
  end
  self:set(list, position, value)
end

---@param list table
---@param position integer
function Journal:remove(list, position)
  local last = math.max(position, rawlen(list))
  for i = position, last - 1 do
    self:set(list, i, rawget(list, i + 1))
  end
  self:set(list, last, nil)
end

function Journal:undo()
  for i = #self.entries, 1, -1 do
    slots.set(table.unpack(self.entries[i], 1, 3))
  end
  self.entries = {}
end

return slots
