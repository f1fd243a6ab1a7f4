-- The `moth` global.
local check = require "moth.support.check"
local host = require "moth.native.host"
local state = require "moth.game.state"

---@class moth
local moth = { version = host.version }

local MODULES = "animation audio clock collision files graphics input object particles reload scene storage tilemap "
  .. "timer viewport window"
for name in MODULES:gmatch "%S+" do
  if host.load_module("moth." .. name, {}) then
    moth[name] = require("moth." .. name)
  end
end

---Ends the run after the current frame.
---@param status? integer The process's exit status, 0 by default.
function moth.quit(status)
  state.quit_status = check.integer(status or 0, "status", 0, 255)
end

return moth
