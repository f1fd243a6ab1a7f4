-- One game's life, in steps that the player, a spec or a replay can drive. Script errors pass through to the driver.
local disk = require "moth.native.disk"
local errors = require "moth.native.errors"
local globals = require "moth.game.globals"
local hooks = require "moth.game.hooks"
local host = require "moth.native.host"
local loader = require "moth.game.loader"
local randomness = require "moth.game.randomness"
local renderer = require "moth.native.renderer"
local settings = require "moth.game.settings"
local state = require "moth.game.state"
local watchdog = require "moth.native.watchdog"

---@class moth.internal.Run
---@field state moth.internal.State
---@field require fun(name: string): any This game's engine modules.
local run = { state = state, require = require }

local DEFAULT_WATCHDOG = 10

local moth

---@param name string
---@param ... any
---@return any
local function call(name, ...)
  local callback = moth[name]
  if type(callback) == "function" then
    return (callback(...))
  elseif callback ~= nil then
    error(("moth.%s must be a function, not %s"):format(name, errors.describe(callback)), 0)
  end
end

local timed = setmetatable({}, { __close = watchdog.leave })

---Times the game's code until the result is closed.
---@return table
function run.watch()
  local seconds = state.conf and state.conf.watchdog
  if seconds == nil then
    seconds = not state.options.packed and DEFAULT_WATCHDOG
  end
  watchdog.enter(seconds)
  return timed
end

---Mounts the game, reads conf.lua and opens the window.
---@param options moth.internal.Options
function run.open(options)
  state.options, state.is_open = options, true
  state.seed = options.seed or math.random(0, (1 << 31) - 1)
  disk.mount(options.source)
  state.globals = globals.new()
  randomness.install(state.globals)
  do
    local _ <close> = run.watch()
    settings.open()
  end
  if disk.get_kind(options.source) ~= "folder" then
    disk.set_spare_folder(require("moth.storage.folder").get_path() .. "/files")
  end
  moth = require "moth"
  loader.install(moth)
  settings.watch()
end

---Runs main.lua, then `moth.load`.
function run.load()
  local _ <close> = run.watch()
  local args = state.options.args or {}
  loader.run_main()
  call("load", table.move(args, 1, #args, 1, {}))
end

---Hands one event to the engine and then to the game. Always between ticks.
---@param event moth.Event
function run.deliver(event)
  local _ <close> = run.watch()
  if event.type == "focus" then
    state.is_focused = event.is_focused
  elseif event.type == "resize" and state.conf.scale == "expand" then
    settings.set_logical_size(event.width, event.height)
  end
  hooks.run("input", event)
  hooks.run("event", event)
  call("event", event)
  if event.type == "quit" and not event.is_cancelled then
    state.quit_status = state.quit_status or 0
  end
end

---@param dt? number One fixed tick by default.
function run.tick(dt)
  local _ <close> = run.watch()
  dt = dt or (1 / state.conf.tick_rate)
  state.tick, state.time, state.delta = state.tick + 1, state.time + dt, dt
  hooks.run("input_tick", dt)
  hooks.run("before_tick", dt)
  call("update", dt)
  hooks.run("after_tick", dt)
  hooks.run "tick_done"
end

local drawing = setmetatable({}, {
  __close = function()
    state.is_drawing = false
    randomness.switch_stream()
  end,
})

---@param alpha number
function run.draw(alpha)
  local _ <close> = run.watch()
  state.alpha, state.is_drawing = alpha, true
  randomness.switch_stream()
  local _ <close> = drawing
  renderer.begin_frame()
  hooks.run("before_draw", alpha)
  call("draw", alpha)
  hooks.run("after_draw", alpha)
  hooks.run "frame_done"
  renderer.end_frame()
end

---@return any value What the game's `moth.checksum` gives.
function run.ask_checksum()
  local _ <close> = run.watch()
  return call "checksum"
end

---Releases all that the game holds. It is safe to call twice.
function run.stop()
  if state.is_open then
    state.is_open = false
    hooks.run "stop"
    host.end_game()
    renderer.stop()
  end
end

return run
