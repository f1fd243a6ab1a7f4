-- Cuts a compiled file into its nested functions, each as a chunk that `load` accepts. Lua has no call that makes a
-- closure of an inner function, but `string.dump` gives the whole tree, in the format of Lua 5.4's ldump.c.
local HEADER_SIZE, INSTRUCTION_SIZE, NUMBER_SIZE = 31, 4, 8
local INTEGER, FLOAT, SHORT_STRING, LONG_STRING = 3, 19, 4, 20

---@class moth.internal.Prototype
---@field chunk string What `string.dump` gives for any closure of it.
---@field first_line integer
---@field last_line integer
---@field upvalues { name: string, is_top_level: boolean }[]
---@field children moth.internal.Prototype[]

---@param main function
---@return moth.internal.Prototype
return function(main)
  local bytes, position, source_field = string.dump(main), HEADER_SIZE + 2, nil

  local function read_byte()
    position = position + 1
    return bytes:byte(position - 1)
  end

  local function read_size()
    local size, byte = 0, 0
    while byte < 0x80 do
      byte = read_byte()
      size = size << 7 | byte & 0x7f
    end
    return size
  end

  local function skip(count)
    position = position + count
  end

  local function read_string()
    local length = math.max(0, read_size() - 1)
    skip(length)
    return bytes:sub(position - length, position - 1)
  end

  local function skip_constants()
    for _ = 1, read_size() do
      local tag = read_byte()
      if tag == INTEGER or tag == FLOAT then
        skip(NUMBER_SIZE)
      elseif tag == SHORT_STRING or tag == LONG_STRING then
        read_string()
      end
    end
  end

  local function skip_lines_and_locals()
    skip(read_size())
    for _ = 1, 2 * read_size() do
      read_size()
    end
    for _ = 1, read_size() do
      read_string()
      read_size()
      read_size()
    end
  end

  ---@param outer_upvalues table
  ---@param depth integer 0 for the file itself.
  ---@return moth.internal.Prototype
  local function read_function(outer_upvalues, depth)
    local start = position
    read_string() -- only the outermost function names its file
    source_field, start = source_field or bytes:sub(start, position - 1), position
    local first_line, last_line, upvalues, children = read_size(), read_size(), {}, {}
    skip(3)
    skip(read_size() * INSTRUCTION_SIZE)
    skip_constants()
    for i = 1, read_size() do
      local is_outer_local, index = read_byte() == 1, read_byte()
      skip(1)
      upvalues[i] = { is_top_level = depth <= 1 or (not is_outer_local and outer_upvalues[index + 1].is_top_level) }
    end
    for i = 1, read_size() do
      children[i] = read_function(upvalues, depth + 1)
    end
    skip_lines_and_locals()
    for i = 1, read_size() do
      upvalues[i].name = read_string()
    end
    local chunk = bytes:sub(1, HEADER_SIZE) .. string.char(#upvalues) .. source_field .. bytes:sub(start, position - 1)
    return { chunk = chunk, first_line = first_line, last_line = last_line, upvalues = upvalues, children = children }
  end

  return read_function({}, 0)
end
