-- Run by `moth test games/platformer`, for its bot. These print figures; they assert only that the games were played.
local test = require "moth.test"

local get_time = os.clock -- CPU time, which another process cannot add to
local TICKS_A_MINUTE = 3600

local function print_figure(label, format, value, unit)
  print(("\n%s\t" .. format .. "\t%s"):format(label, value, unit))
end

it("steps the small games", function()
  local KEYS = { "key:left", "key:up", "key:right", "key:down" }
  for _, name in ipairs { "bounce", "tanks", "asteroids", "scroller" } do
    local game, began = test.start("../" .. name), get_time()
    for second = 1, 120 do
      local key = KEYS[second % 4 + 1]
      game:tap "key:return"
      game:press "key:space"
      game:press(key)
      game:step(59)
      game:release(key)
      game:release "key:space"
    end
    assert.equal(7200, moth.clock.get_tick())
    print_figure("stepping " .. name, "%.0f", 120 / (get_time() - began), "times real time")
  end
end)

it("steps the platformer", function()
  local game = test.start "."
  local bot, began = require("spec.bot").new(game), get_time()
  for _ = 1, 2 * TICKS_A_MINUTE do
    bot:think()
    game:step()
  end
  assert.equal(7200, moth.clock.get_tick())
  print_figure("stepping the platformer, with its bot", "%.0f", 120 / (get_time() - began), "times real time")
end)

local function find_rank(counts, rank)
  local microseconds = -1
  while rank > 0 do
    microseconds = microseconds + 1
    rank = rank - (counts[microseconds] or 0)
  end
  return microseconds / 1000
end

local function play(minutes)
  local game = test.start "."
  local run, bot = game.run, require("spec.bot").new(game)
  local collector = run.require "moth.host.collector"
  -- A count for each microsecond. A list of every frame's time would outweigh the game in memory and in the collector.
  local frames, counts, memory, clean = minutes * TICKS_A_MINUTE, {}, {}, 0
  for frame = 1, frames do
    bot:think()
    local began, kilobytes = get_time(), collectgarbage "count"
    run.tick()
    run.draw(1)
    clean = clean + (collectgarbage "count" == kilobytes and 1 or 0)
    collector.step()
    local microseconds = math.ceil((get_time() - began) * 1e6)
    counts[microseconds] = (counts[microseconds] or 0) + 1
    if frame % (frames // 10) == 0 then
      collectgarbage()
      memory[#memory + 1] = collectgarbage "count" / 1024
    end
  end
  assert.is_true(bot.endings > 0)
  local label = ("%d minutes of the platformer: "):format(minutes)
  print_figure(label .. "median frame", "%.3f", find_rank(counts, frames // 2), "ms")
  print_figure(label .. "99.9th percentile", "%.3f", find_rank(counts, frames * 999 // 1000), "ms")
  print_figure(label .. "worst frame", "%.1f", find_rank(counts, frames), "ms")
  print_figure(label .. "frames that allocate nothing", "%.1f", 100 * clean / frames, "%")
  local halves = ("%.2f, then %.2f"):format(math.max(table.unpack(memory, 1, 5)), math.max(table.unpack(memory, 6)))
  print_figure(label .. "most live Lua memory in each half", "%s", halves, "MB")
end

it("plays the platformer", function()
  play(10)
  play(100)
end)
