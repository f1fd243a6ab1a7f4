-- `moth GAME`: the only loop that blocks.
local disk = require "moth.native.disk"
local files = require "moth.files"
local instance = require "moth.host.instance"
local new_session = require "moth.host.session"
local system = require "moth.native.system"
local window = require "moth.native.window"

local play = {}

---@param source string
local function check_game(source)
  if source:find "%.lua$" and disk.get_kind(source) == "file" then
    error(source .. ": a game is a folder; give the one that holds main.lua", 0)
  end
  disk.mount(source)
  if not files.is_file "main.lua" then
    error(("%s is not a game: %s"):format(source, select(2, pcall(files.load, "main.lua"))), 0)
  end
end

---@param run moth.internal.Run
---@param path string
local function save_screenshot(run, path)
  local png = run.require("moth.graphics").capture():encode()
  local file <close>, problem = io.open(path, "wb")
  if file then
    local is_written, cause = file:write(png)
    if is_written then
      is_written, cause = file:flush()
    end
    problem = not is_written and ("%s: %s"):format(path, cause) or nil
  end
  if problem then
    error("cannot write the screenshot " .. problem, 0)
  end
end

---@param options moth.internal.PlayOptions
---@return integer status
function play.run(options)
  local _ <close> = setmetatable({}, { __close = instance.stop })
  check_game(options.source)
  options.reload = disk.get_kind(options.source) == "folder" and not options.no_reload and not options.replay
  function options.log(message)
    io.stderr:write("moth: ", message, "\n")
  end
  -- Xlib reads its compose tables byte by byte, which is slower once the watchdog's thread makes stdio take locks.
  window.connect(options.headless)
  local session = new_session(options)
  while not session.status do
    system.sleep(session:frame())
  end
  if options.screenshot and session.frame_count > 0 and not session.failure then
    save_screenshot(session.run, options.screenshot)
  end
  return session.status
end

return play
