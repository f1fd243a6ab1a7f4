-- The files of a game to measure: 50 modules that share one base module and own the objects between them.
local MODULES = 50

local BASE = [[
local base = { GRAVITY = 900 }
function base.clamp(value, low, high)
  return math.max(low, math.min(high, value))
end
return base
]]

local KIND = [[
local base = require "base"
local SPEED = 100
local Kind = { all = {} }
Kind.__index = Kind
function Kind.new(i)
  return setmetatable({ x = math.random(960), y = i, vx = SPEED, vy = 0, health = 3, color = { 1, 1, 1 } }, Kind)
end
function Kind:update(dt)
  self.vy = base.clamp(self.vy + base.GRAVITY * dt, -SPEED, SPEED)
  self.x, self.y = self.x + self.vx * dt, self.y + self.vy * dt
end
function Kind.get_speed()
  return SPEED
end
function Kind.fill()
  for i = 1, $EACH do
    Kind.all[i] = Kind.new(i)
  end
end
if $AT_TOP_LEVEL then
  Kind.fill()
end
return Kind
]]

-- With no arguments it only starts. Otherwise it saves a file over and over, and prints the median milliseconds from
-- the save to the end of the reload, then the kilobytes that the saves after the fifth left behind.
local MAIN = [[
local kinds = {}
for i = 1, $MODULES do
  kinds[i] = require("kind" .. i)
end

local function measure(path, saves)
  local text, times, memory = moth.files.load(path), {}, nil
  for i = 1, saves do
    moth.files.save(path, (text:gsub("00", ("%02d"):format(i % 99 + 1), 1)))
    local start = moth.clock.get_real_time()
    local _, problem, applied = moth.reload.apply()
    times[i] = (moth.clock.get_real_time() - start) * 1000
    assert(applied and applied[1] == path, problem)
    if i == 5 or i == saves then
      for j = i + 1, saves do
        times[j] = 0
      end
      collectgarbage()
      collectgarbage()
      memory = collectgarbage "count" - (memory or 0)
    end
  end
  moth.files.save(path, text)
  table.sort(times)
  print(times[(saves + 1) // 2], memory)
end

function moth.load(args)
  for _, kind in ipairs($AT_TOP_LEVEL and {} or kinds) do
    kind.fill()
  end
  if args[1] then
    measure(args[1], tonumber(args[2]))
  end
end
]]

---@param objects integer
---@param is_at_top_level boolean Whether the objects are made as the modules load, or in moth.load.
---@return table<string, string> files
return function(objects, is_at_top_level)
  local values = { MODULES = MODULES, EACH = objects // MODULES, AT_TOP_LEVEL = tostring(is_at_top_level) }
  local files = {
    ["conf.lua"] = "return { watchdog = false }",
    ["base.lua"] = BASE,
    ["main.lua"] = MAIN:gsub("%$([%u_]+)", values),
  }
  for i = 1, MODULES do
    files["kind" .. i .. ".lua"] = KIND:gsub("%$([%u_]+)", values)
  end
  return files
end
