-- Chooses what the command line asks for.
local commands = {}

---@param arguments string[]
---@return integer status
function commands.run(arguments)
  if arguments[1] == "test" then
    return require("moth.host.busted").run(table.move(arguments, 2, #arguments, 1, {}))
  end
  local frames = 1
  for i, word in ipairs(arguments) do
    frames = word == "--frames" and math.tointeger(arguments[i + 1]) or frames
  end
  local run = require("moth.host.instance").open { source = arguments[1], headless = true, reload = true }
  run.load()
  for _ = 1, frames do
    run.tick()
    run.draw(1)
  end
  run.stop()
  return 0
end

return commands
