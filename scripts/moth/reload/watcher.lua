-- Tells the main loop when to call `moth.reload.apply`.
local hooks = require "moth.game.hooks"
local watch = require "moth.native.watch"

local watcher = {}

---Watches until the game stops. Raises if the system refuses.
---@param folder string A system path.
function watcher.start(folder)
  watch.start(folder)
  hooks.add("stop", watch.stop)
end

---True when something was saved in the game since the last poll. Cheap enough for every frame.
watcher.poll = watch.poll

return watcher
