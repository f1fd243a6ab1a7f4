-- A game being played, through its errors and restarts. A frame is one call that never sleeps.
local collector = require "moth.host.collector"
local events = require "moth.native.events"
local instance = require "moth.host.instance"
local new_pacing = require "moth.host.pacing"
local pump = require "moth.host.pump"
local renderer = require "moth.native.renderer"
local report = require "moth.host.report"
local scaling = require "moth.game.scaling"
local system = require "moth.native.system"
local window = require "moth.native.window"

---@class moth.internal.Session
---@field options moth.internal.PlayOptions
---@field get_time fun(): number
---@field run moth.internal.Run
---@field pacing moth.internal.Pacing
---@field frame_count integer
---@field timings { update: number, draw: number, collector: number } Seconds, in the last frame.
---@field status? integer Set when the session is over.
---@field failure? moth.internal.Report The error that the game is paused on.
---@field has_started boolean Whether main.lua and `moth.load` ran to their ends.
---@field is_held boolean Ticks wait, for a development key.
---@field recording? moth.internal.Timeline
---@field playback? moth.internal.Playback While it lasts, it gives the input instead of the player.
---@field tools? moth.internal.Tools
local Session = {}
Session.__index = Session

-- Between two pictures of a fast-forward.
local FAST_FORWARD_SLICE = 0.05

---@param failure moth.internal.Report
function Session:fail(failure)
  if failure.is_fatal then
    instance.stop()
    collectgarbage()
  end
  self.options.log(report.format(failure))
  self.failure = failure
  if failure.is_fatal or self.options.headless or self.options.replay then
    self.status = 1
  end
end

---Runs some of the game's code, unless the game is paused on an error, which an error here does.
---@param body function
---@param argument? any
---@return boolean ok
function Session:guard(body, argument)
  local failure = not self.failure and report.call(body, argument)
  if failure then
    self:fail(failure)
  end
  return not self.failure
end

---@param list moth.Event[]
function Session:deliver_all(list)
  for _, event in ipairs(list) do
    self:guard(self.run.deliver, event)
  end
end

---Tells the game of what it missed while it had no real input.
function Session:catch_up()
  if self.playback or self.options.headless then
    return
  end
  local input = self.run.require "moth.input"
  self:deliver_all(self.run.require("moth.input.devices").get_releases())
  for _, event in ipairs(pump.list_pads()) do
    self:deliver_all { not input.get_pad_name(event.pad) and event or nil }
  end
  self:deliver_all { pump.check_window(self.run.state) }
end

---@param timeline? moth.internal.Timeline
---@return moth.internal.Options
function Session:choose_options(timeline)
  local options = {}
  for key, value in pairs(self.options) do
    options[key] = value
  end
  if timeline then
    options.seed, options.args = timeline.seed, timeline.args
  end
  return options
end

---Starts the game afresh from its files.
---@param timeline? moth.internal.Timeline Input to play before the player's.
---@param hurry_until? integer The tick up to which that goes as fast as it can, muted.
function Session:start(timeline, hurry_until)
  self.failure, self.has_started, self.is_held, self.playback, self.recording = nil, false, false, nil, nil
  local options = self:choose_options(timeline)
  local failure, run = report.call(instance.open, options)
  if failure then
    -- An error screen needs a window. If that is what failed, this raises.
    options.bare = true
    run = not options.headless and not failure.is_fatal and instance.open(options)
    self:fail(failure)
    if self.status then
      return
    end
  end
  self.run, self.pacing = run, new_pacing(run.state)
  if timeline then
    self.playback = run.require "moth.replay.playback"
    self.playback.start(timeline, { path = self.options.replay, hurry_until = hurry_until })
  end
  if self.options.record or self.tools and not options.headless then
    self.recording = run.require("moth.replay.recorder").start(self.options.record)
  end
  if self.tools then
    self.tools:attach()
  end
  self.has_started = self:guard(run.load)
  self:catch_up()
end

---@param event moth.Event
function Session:handle(event)
  if self.tools and self.tools:handle(event) then
    return
  elseif not self.failure and not self.playback then
    self:guard(self.run.deliver, event)
  elseif event.type == "quit" or (self.failure and event.type == "key_pressed" and event.control == "key:escape") then
    self.status = self.failure and 1 or 0
  end
end

---@param dt? number
function Session:tick(dt)
  if not self.playback then
    self:guard(self.run.tick, dt)
  elseif self:guard(self.playback.step) and self.playback.is_finished() then
    self.playback = nil
    if self.options.replay then
      self.run.state.quit_status = self.run.state.quit_status or 0
    else
      self:catch_up()
    end
  end
end

---@param seconds number Since the last frame.
function Session:play_back(seconds)
  local state, playback = self.run.state, self.playback --[[@as moth.internal.Playback]]
  if playback.is_hurrying() then
    local deadline = self.get_time() + FAST_FORWARD_SLICE
    repeat
      self:tick()
    until not self.playback or self.failure or not playback.is_hurrying() or self.get_time() > deadline
    self.pacing:skip()
  elseif self.options.headless then
    self:tick()
  else
    -- The recording holds no ticks for a pause, so a pause takes no time.
    local ticks = self.pacing:advance(seconds, state.is_halted() and 1 or state.speed)
    for _ = 1, state.conf.timestep == "variable" and playback.count_due(seconds) or ticks do
      if self.playback then
        self:tick()
      end
    end
  end
end

---@param seconds number Since the last frame.
function Session:update(seconds)
  local state = self.run.state
  if self.failure or self.is_held then
    return
  elseif self.playback then
    return self:play_back(seconds)
  end
  local ticks, dt = self.pacing:advance(seconds, state.is_halted() and 0 or state.speed)
  for _ = 1, ticks do
    if not state.is_halted() and not state.quit_status then
      self:tick(dt)
    end
  end
end

function Session:present()
  local state = self.run.state
  local _, _, width, height = window.get_sizes()
  local x, y, box_width, box_height = scaling.get_box(state.conf.scale, state.width, state.height, width, height)
  renderer.present(x, y, box_width, box_height, width, height)
  if self.failure or (self.tools and self.tools:is_showing()) then
    renderer.begin_overlay(width, height)
    require("moth.develop.screen").draw(self, width, height)
    renderer.end_overlay()
  end
  window.swap()
end

function Session:poll()
  -- Looking for pads is slow, so the first pictures come before it.
  if self.frame_count == 3 then
    events.watch_pads()
    self.pacing:skip()
  end
  while not self.status do
    local event = pump.poll(self.run.state)
    if not event then
      break
    end
    self:handle(event)
  end
end

---Input, updates and one picture.
---@return number wait Seconds to sleep before the next frame.
function Session:frame()
  local options, timings = self.options, self.timings
  if not options.headless then
    self:poll()
  end
  if self.tools and not self.status then
    self.tools:update()
  end
  if self.status then
    return 0
  end
  local began = self.get_time()
  self:update(self.pacing:measure(began))
  local updated = self.get_time()
  if not self.failure and not self:guard(self.run.draw, self.pacing.alpha) and not self.status then
    renderer.begin_frame() -- the frame is half made
    renderer.end_frame()
  end
  if self.status then
    return 0
  end
  timings.update, timings.draw = updated - began, self.get_time() - updated
  if not options.headless then
    self:present()
  end
  do
    local _ <close> = self.run.watch() -- finalisers are the game's code
    timings.collector = collector.step()
  end
  self.frame_count = self.frame_count + 1
  self.status = self.run.state.quit_status
  if self.frame_count == options.frames then
    self.status = self.status or (self.failure and 1 or 0)
  end
  return self.status and 0 or self.pacing:get_wait(self.get_time(), pump.refresh_rate)
end

---Starts the game.
---@param options moth.internal.PlayOptions
---@param get_time? fun(): number For a spec that has a clock of its own.
---@return moth.internal.Session
return function(options, get_time)
  local session = setmetatable({
    options = options,
    get_time = get_time or system.get_time,
    frame_count = 0,
    timings = { update = 0.0, draw = 0.0, collector = 0.0 },
  }, Session)
  if options.reload then
    session.tools = require "moth.develop.tools"(session)
  end
  session:start(options.replay and require("moth.replay.format").load(options.replay))
  return session
end
