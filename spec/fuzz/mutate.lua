-- Changes an input a little. Most changes keep to whole words, values and lines, so that the result still parses.
local random = math.random

local SIZE_LIMIT = 1 << 16
local NUMBERS = { "0", "1", "-1", "2", "0.5", "255", "16384", "16777216", "-16777216", "268435455", "2147483648" }
table.move(
  { "4294967295", "999999999", "9223372036854775807", "1e308", "-1e308", "1e-320", "1e999" },
  1,
  7,
  #NUMBERS + 1,
  NUMBERS
)
local VALUES =
  { "{}", "[]", '""', "true", "false", "null", "nil", "7", "[0]", "[{}]", "{{}}", '{"a":1}', '"%s%"', '"."' }
local BYTES = { "\0", "\255", "\255\255\255\255", "\255\255\255\127", "\0\0\0\0\0\0\248\127", "/", "\\", "../", "%" }

local function pick(list)
  return list[random(#list)]
end

-- A random match of the pattern, as its first and last positions.
local function find(text, pattern)
  local first, last = text:find(pattern, random(#text + 1))
  if not first then
    first, last = text:find(pattern)
  end
  return first or 1, last or 0
end

local function take(text, pattern)
  return text:sub(find(text, pattern))
end

local WORD, NUMBER, STRING, LINE = "%f[%w]%a%w*", "%f[%d%-][%d%-][%d.]*", '%f[^%s=:]"[^"]*"', "\n[^\n]*"
local ATTRIBUTE, ELEMENT = ' %a+="[^"]*"', "<%a[^<>]*/>"
local JSON_VALUES = { STRING, NUMBER, "%b{}", "%b[]" }

-- Each gives what to find, and what to put there.
local CHANGES = {
  function()
    return NUMBER, pick(NUMBERS)
  end,
  function(other)
    return pick(JSON_VALUES), random(2) == 1 and pick(VALUES) or take(other, pick(JSON_VALUES))
  end,
  function(other)
    local pattern = pick { WORD, WORD, STRING, LINE, ATTRIBUTE, ELEMENT }
    return pattern, take(other, pattern)
  end,
  function()
    return pick { LINE, ATTRIBUTE, ELEMENT, WORD, ".", ".*" }, ""
  end,
  function(other)
    local pattern = pick { LINE, ATTRIBUTE, ELEMENT, "..?.?.?.?.?.?.?.?" }
    return pattern, take(other, pattern):rep(random(4) == 1 and random(200) or 1), true
  end,
  function()
    local bytes = random(2) == 1 and pick(BYTES) or string.char(random(0, 255))
    return ("."):rep(#bytes), bytes
  end,
}

-- `other` is another input, to borrow from.
return function(text, other)
  repeat
    local pattern, new, is_insertion = pick(CHANGES)(other)
    local first, last = find(text, pattern)
    text = text:sub(1, is_insertion and last or first - 1) .. new .. text:sub(last + 1)
  until random(3) > 1
  return text:sub(1, SIZE_LIMIT)
end
