-- moth.test: plays a game from a spec.
local instance = require "moth.host.instance"

local test = {}

function test.start(folder, options)
  options = options or {}
  local run = instance.open { source = folder, headless = true, seed = options.seed or 1, reload = options.reload }
  run.load()
  return {
    run = run,
    moth = run.require "moth",
    require = function(_, name)
      return run.state.globals.require(name)
    end,
    step = function(_, ticks)
      for _ = 1, ticks or 1 do
        run.tick()
      end
    end,
    capture = function()
      run.draw(1)
      return run.require("moth.graphics").capture()
    end,
    stop = run.stop,
  }
end

return test
