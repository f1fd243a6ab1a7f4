-- Chooses what the command line asks for.
local host = require "moth.native.host"
local label = require "moth.host.pack.label"
local options = require "moth.host.options"
local pack = require "moth.native.pack"

local commands = {}

local USAGE = "usage: moth GAME [options] [-- args] | test [GAME] | new FOLDER | pack GAME -o FILE | --help"
local PACKED_USAGE = "usage: %s [options] [-- args] | --help"

local HELP = [[
moth: a 2D game runtime scripted in Lua 5.4

  moth GAME [options] [-- args]        play a folder or a zip; a folder is hot-reloaded
  moth test [GAME] [busted options]    run the game's spec/; --update-goldens writes golden pictures
  moth new FOLDER [--definitions]      start a game, or only add an editor's type definitions
  moth pack GAME -o FILE [--bundle]    make one executable of a game, or a folder with its libraries
  moth --help, moth --version

]]

local PLAY_HELP = [[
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
  local subcommand = SUBCOMMANDS[arguments[1]]
  if subcommand and subcommand ~= SUBCOMMANDS.test and (arguments[2] == "--help" or arguments[2] == "-h") then
    arguments = { "--help" }
  elseif subcommand then
    return require(subcommand).run(table.move(arguments, 2, #arguments, 1, {}))
  end
  local play, misuse = options.parse(arguments)
  if not play then
    return nil, misuse
  elseif play.help or play.version then
    io.stdout:write(play.help and HELP .. PLAY_HELP or ("moth %s\n"):format(host.version))
    return 0
  elseif not play.source then
    return nil, "no game was given"
  end
  return require("moth.host.play").run(play)
end

---An executable that holds a game plays that game, and does nothing else.
---@param arguments string[]
---@param executable string
---@param identity string
---@return integer? status
---@return string? misuse
local function dispatch_packed(arguments, executable, identity)
  local play, misuse = options.parse(arguments)
  if not play then
    return nil, misuse
  elseif play.source then
    return nil, ("unexpected '%s'; the game's own arguments go after --"):format(play.source)
  elseif play.help then
    io.stdout:write(PACKED_USAGE:format(identity), "\n\n", (PLAY_HELP:gsub("  %-%-no%-reload[^\n]*\n", "")))
    return 0
  elseif play.version then
    io.stdout:write(("%s, made with moth %s\n"):format(identity, host.version))
    return 0
  end
  play.source, play.identity, play.packed = executable, identity, true
  return require("moth.host.play").run(play)
end

---An error that is raised from here is printed after "moth: ", with status 1.
---@param arguments string[]
---@return integer status
function commands.run(arguments)
  local executable = pack.get_executable() or ""
  local identity = label.read(executable)
  local status, misuse
  if identity then
    status, misuse = dispatch_packed(arguments, executable, identity)
  else
    status, misuse = dispatch(arguments)
  end
  if not status then
    local line = ("%s (%s)"):format(identity and PACKED_USAGE:format(identity) or USAGE, misuse)
    io.stderr:write((line:gsub("%c", " ")), "\n")
  end
  return status or 2
end

return commands
