-- One game's life, in steps that the player, a spec or a replay can drive. Script errors pass through to the driver.
local conf = require "moth.game.conf"
local disk = require "moth.native.disk"
local globals = require "moth.game.globals"
local hooks = require "moth.game.hooks"
local host = require "moth.native.host"
local loader = require "moth.game.loader"
local renderer = require "moth.native.renderer"
local state = require "moth.game.state"
local window = require "moth.native.window"

---@class moth.internal.Run
---@field state moth.internal.State
---@field require fun(name: string): any This game's engine modules.
local run = { state = state, require = require }

local moth

---@param name string
---@param value any
local function call(name, value)
  local callback = moth[name]
  if callback then
    callback(value)
  end
end

---Mounts the game, reads conf.lua and opens the window.
---@param options moth.internal.Options
function run.open(options)
  state.options, state.is_open, state.seed = options, true, options.seed or os.time()
  disk.mount(options.source)
  state.globals = globals.new()
  local settings = conf.load(state.globals)
  state.conf, state.width, state.height = settings, settings.width, settings.height
  window.open(settings.title, state.width, state.height, settings.display, options.headless, settings.fullscreen)
  renderer.start(state.width, state.height, settings.filter)
  moth = require "moth"
  loader.install(moth)
end

---Runs main.lua, then `moth.load`.
function run.load()
  loader.run_main()
  call("load", state.options.args or {})
end

---Hands one event to the engine and then to the game. Always between ticks.
---@param event moth.Event
function run.deliver(event)
  hooks.run("event", event)
  call("event", event)
end

---@param dt? number One fixed tick by default.
function run.tick(dt)
  dt = dt or 1 / state.conf.tick_rate
  state.tick, state.time, state.delta = state.tick + 1, state.time + dt, dt
  hooks.run("before_tick", dt)
  call("update", dt)
  hooks.run("after_tick", dt)
end

---@param alpha number
function run.draw(alpha)
  state.alpha, state.is_drawing = alpha, true
  renderer.begin_frame()
  hooks.run("before_draw", alpha)
  call("draw", alpha)
  hooks.run("after_draw", alpha)
  renderer.end_frame()
  state.is_drawing = false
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
