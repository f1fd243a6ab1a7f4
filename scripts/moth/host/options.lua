-- The command line for playing a game.
local check = require "moth.support.check"

local options = {}

---@class moth.internal.PlayOptions: moth.internal.Options
---@field frames? integer
---@field screenshot? string
---@field record? string
---@field replay? string
---@field no_reload? boolean
---@field log fun(message: string) Where errors go.
---@field help? boolean
---@field version? boolean

---@param word string
---@return integer?
local function read_integer(word)
  return word:find "^%-?%d+$" and math.tointeger(tonumber(word)) or nil
end

---@param word string
---@return integer?
local function read_count(word)
  local count = read_integer(word)
  return count and count > 0 and count or nil
end

---@param word string
---@return string?
local function read_path(word)
  return word ~= "" and not word:find "^%-%-" and word or nil
end

local FLAGS = {
  ["--headless"] = {},
  ["--uncapped"] = {},
  ["--no-reload"] = {},
  ["--help"] = {},
  ["--version"] = {},
  ["--frames"] = { read = read_count, wants = "a whole number above 0" },
  ["--seed"] = { read = read_integer, wants = "a whole number" },
  ["--screenshot"] = { read = read_path, wants = "a file" },
  ["--record"] = { read = read_path, wants = "a file" },
  ["--replay"] = { read = read_path, wants = "a file" },
}

---@param words string[]
---@return moth.internal.PlayOptions?
---@return string? misuse
function options.parse(words)
  local result, at = { args = {} }, 1
  while words[at] and words[at] ~= "--" do
    local word = words[at] == "-h" and "--help" or words[at]
    local name, value = word:match "^(%-%-[^=]+)=(.*)$"
    name = name or word
    local flag = FLAGS[name]
    if flag then
      if flag.read and not value then
        at, value = at + 1, words[at + 1]
      elseif value and not flag.read then
        return nil, name .. " takes no value"
      end
      local setting = not flag.read or (value and flag.read(value))
      if not setting then
        return nil, ("%s needs %s"):format(name, flag.wants)
      end
      result[name:sub(3):gsub("%-", "_")] = setting
    elseif word:find "^%-" then
      return nil, ("unknown option %s%s"):format(name, check.suggest(name, FLAGS):match "; did.*" or "")
    elseif result.source then
      return nil, ("'%s' is a second game; the game's own arguments go after --"):format(word)
    else
      result.source = word
    end
    at = at + 1
  end
  table.move(words, at + 1, #words, 1, result.args)
  if result.replay and (result.record or result.seed) then
    return nil, "--replay goes with neither --record nor --seed"
  end
  return result
end

return options
