-- Plain Lua data as bytes, exactly, for saves and replays. docs/saves.md describes the layout; it can never change.
local errors = require "moth.native.errors"

local codec = {}

codec.SIZE_LIMIT = 64 << 20
local DEPTH_LIMIT, VALUE_LIMIT = 100, 4000000

local KEY_RANKS = { number = 1, string = 2, boolean = 3 }

local function is_before(a, b)
  if type(a) ~= type(b) then
    return KEY_RANKS[type(a)] < KEY_RANKS[type(b)]
  elseif type(a) == "boolean" then
    return b and not a
  end
  return a < b
end

---@param root string
---@param keys any[]
---@param depth integer
---@return string
local function describe_path(root, keys, depth)
  local parts = { root }
  for i = 1, math.min(depth, 12) do
    local key = keys[i]
    local is_word = type(key) == "string" and key:find "^[%a_][%w_]*$"
    parts[i + 1] = is_word and "." .. key or ("[%q]"):format(key)
  end
  return table.concat(parts) .. (depth > 12 and "..." or "")
end

---Equal data gives equal bytes. Metatables are left out, and a table that is reached twice is stored twice.
---@param value any
---@param root string What messages call the value.
---@return string? bytes
---@return string? problem With the key path.
function codec.encode(value, root)
  local parts, count, size, path, open = {}, 0, 0, {}, {}

  local function refuse(depth, cause)
    error({ problem = describe_path(root, path, depth) .. " " .. cause })
  end

  local function put(bytes)
    count, size = count + 1, size + #bytes
    if size > codec.SIZE_LIMIT or count > VALUE_LIMIT then
      refuse(0, ("is over the limit of %d MiB or %d keys and values"):format(codec.SIZE_LIMIT >> 20, VALUE_LIMIT))
    end
    parts[count] = bytes
  end

  local write

  local function write_table(item, depth)
    if open[item] then
      refuse(depth, "leads back to " .. describe_path(root, path, open[item]) .. ", a cycle")
    elseif depth >= DEPTH_LIMIT then
      refuse(depth, ("is nested deeper than the limit of %d"):format(DEPTH_LIMIT))
    end
    local length, keys = 0, {}
    while rawget(item, length + 1) ~= nil do
      length = length + 1
    end
    for key in next, item do
      if not KEY_RANKS[type(key)] then
        refuse(depth, ("has a %s as a key, which is not plain data"):format(type(key)))
      elseif math.type(key) ~= "integer" or key < 1 or key > length then
        keys[#keys + 1] = key
      end
    end
    table.sort(keys, is_before)
    put(string.pack("<c1I4I4", "t", length, #keys))
    open[item] = depth
    for i = 1, length + #keys do
      local key = i
      if i > length then
        key = keys[i - length]
        write(key, depth)
      end
      path[depth + 1] = key
      write(rawget(item, key), depth + 1)
    end
    open[item] = nil
  end

  function write(item, depth)
    local kind = math.type(item) or type(item)
    if kind == "integer" then
      put(string.pack("<c1i8", "i", item))
    elseif kind == "float" then
      put(string.pack("<c1d", "f", item))
    elseif kind == "string" then
      put(string.pack("<c1s4", "s", item))
    elseif kind == "boolean" then
      put(item and "T" or "F")
    elseif kind == "table" then
      write_table(item, depth)
    else
      refuse(depth, ("is a %s, which is not plain data"):format(errors.describe(item)))
    end
  end

  local ok, failure = pcall(write, value, 0)
  if ok then
    return table.concat(parts)
  end
  return nil, type(failure) == "table" and failure.problem or error(failure, 0)
end

local LAYOUTS = { i = "<i8", f = "<d", s = "<s4" }

---@param bytes string
---@return any value Nil when the bytes are not one whole value.
function codec.decode(bytes)
  local at, count = 1, 0

  local function read(depth)
    local tag = bytes:sub(at, at)
    local value
    at, count = at + 1, count + 1
    if tag == "T" or tag == "F" then
      return tag == "T"
    elseif tag ~= "t" then
      value, at = string.unpack(LAYOUTS[tag], bytes, at)
      return value
    end
    local length, others
    length, others, at = string.unpack("<I4I4", bytes, at)
    assert(depth < DEPTH_LIMIT and count + length + 2 * others <= VALUE_LIMIT)
    value = {}
    for i = 1, length do
      value[i] = read(depth + 1)
    end
    for _ = 1, others do
      local key = read(DEPTH_LIMIT) -- a key is never a table
      value[key] = read(depth + 1)
    end
    return value
  end

  local ok, value = pcall(read, 0)
  if value == "not enough memory" and not ok then
    error(value, 0)
  elseif ok and at == #bytes + 1 then
    return value
  end
end

return codec
