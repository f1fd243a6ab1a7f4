-- One program for moth and for LÖVE, so it keeps to what Lua 5.4 and LuaJIT share. SCENE chooses the work.
local scenes = require "scenes"

local engine = moth or love
local get_time = moth and moth.clock.get_real_time or love.timer.getTime
local name = os.getenv "SCENE"
local FRAMES = name == "start" and 1 or 30

local step, last
local times = {}

function engine.load()
  if love then
    love.timer.sleep = function() end -- its loop sleeps for a millisecond a frame
    love.graphics.setDefaultFilter "nearest"
  end
  step = scenes[name]()
end

function engine.draw()
  local now = get_time()
  times[#times + 1], last = last and now - last, now
  if #times == FRAMES then
    table.sort(times)
    print("ms=" .. times[math.ceil(FRAMES / 2)] * 1000)
    local quit = moth and moth.quit or love.event.quit
    quit(0)
  end
  step()
end
