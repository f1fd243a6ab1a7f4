-- Chooses what the command line asks for.
local host = require "moth.native.host"
local options = require "moth.host.options"

local commands = {}

local USAGE = "usage: moth GAME [options] [-- args] | test [GAME] | new FOLDER | pack GAME -o FILE | --help"

local HELP = [[
moth: a 2D game runtime scripted in Lua 5.4

  moth GAME [options] [-- args]        play a folder or a zip; a folder is hot-reloaded
  moth test [GAME] [busted options]    run the game's spec/; --update-goldens writes golden pictures
  moth new FOLDER                      start a game
  moth pack GAME -o FILE [--bundle]    make one executable of a game, or a folder with its libraries
  moth --help, moth --version

Options for playing:
  --headless         no window or sound; one tick and one draw a frame, as fast as it can
  --frames N         stop after N frames
  --screenshot FILE  write the last frame as a PNG
  --uncapped         no vsync and no frame limit
  --no-reload        do not watch the game's files
  --seed N           seed math.random with N
  --record FILE      record this run
  --replay FILE      play a recording; the status is 1 if it diverges
]]

-- Each module's `run` takes the words after the command's name.
local SUBCOMMANDS = { test = "moth.host.busted", new = "moth.host.new", pack = "moth.host.pack" }

---@param arguments string[]
---@return integer? status
---@return string? misuse What is wrong with the call, in place of a status.
local function dispatch(arguments)
  local first = arguments[1]
  if SUBCOMMANDS[first] then
    return require(SUBCOMMANDS[first]).run(table.move(arguments, 2, #arguments, 1, {}))
  end
  local play, misuse = options.parse(arguments)
  if not play then
    return nil, misuse
  elseif play.help or play.version then
    io.stdout:write(play.help and HELP or ("moth %s\n"):format(host.version))
    return 0
  elseif not play.source then
    return nil, "no game was given"
  end
  return require("moth.host.play").run(play)
end

---An error that is raised from here is printed after "moth: ", with status 1.
---@param arguments string[]
---@return integer status
function commands.run(arguments)
  local status, misuse = dispatch(arguments)
  if not status then
    io.stderr:write(("%s (%s)\n"):format(USAGE, (tostring(misuse):gsub("%c", " "))))
  end
  return status or 2
end

return commands
