-- What a session adds while a folder is being developed: reloading on save, notices and the development keys.
local new_console = require "moth.develop.console"
local pump = require "moth.host.pump"
local report = require "moth.host.report"

---@class moth.internal.Tools
---@field session moth.internal.Session
---@field watcher { start: fun(folder: string), poll: fun(): boolean }
---@field console moth.internal.Console
---@field problem? string Why the last save did not apply.
---@field notice? string
---@field notice_until number
---@field shows_overlay boolean
---@field frame_times number[] A ring, in seconds.
---@field last_frame? number
---@field is_shift_down boolean
local Tools = {}
Tools.__index = Tools

local NOTICE_SECONDS, REWATCH_SECONDS = 1.5, 5
Tools.GRAPH_FRAMES = 120

---@param text string
function Tools:notify(text)
  self.notice, self.notice_until = text, self.session.get_time() + NOTICE_SECONDS
end

---Joins a game that has just been opened.
function Tools:attach()
  self.watcher, self.problem = self.session.run.require "moth.reload.watcher", nil
  self.watcher.start(self.session.options.source)
  self.session.run.require("moth.game.hooks").add("frame_done", function()
    if self.shows_overlay then
      require("moth.develop.overlay").draw_boxes(self.session.run)
    end
  end)
end

---Restarts on the edited code and plays this run's input again.
---@param seconds number How much of its end to show at normal speed.
function Tools:fast_forward(seconds)
  local session = self.session
  local timeline = session.playback and session.playback.timeline or session.recording
  if not timeline then
    return session:start()
  end
  local tick = timeline.tick_count
  while tick > 0 and seconds > 1e-9 do
    tick, seconds = tick - 1, seconds - (timeline.deltas[tick] or (1 / session.run.state.conf.tick_rate))
  end
  session:start(timeline, tick)
end

---@param run moth.internal.Run
---@return boolean ok
---@return string? problem
---@return string[]? names
local function apply(run)
  local _ <close> = run.watch()
  return run.require("moth.reload").apply()
end

function Tools:apply_edits()
  local session = self.session
  if not session.has_started then
    self:fast_forward(0) -- with no input so far, a plain restart
    self.watcher.poll() -- what the game wrote as it started is no reason to start it again
    return
  end
  local failure, ok, problem, names = report.call(apply, session.run)
  if not ok or names[1] then
    session.pacing:skip()
  end
  if failure then
    return session:fail(failure)
  elseif not ok and problem ~= self.problem then
    session.options.log(problem)
  end
  self.problem = not ok and problem or nil
  if ok and names[1] then
    self:notify("Reloaded " .. table.concat(names, ", "))
  end
  if ok and session.failure then
    session.failure = nil
    session:catch_up()
  elseif ok and not session.options.headless and not session.playback then
    session:deliver_all { pump.check_window(session.run.state) } -- conf.lua may have a new size
  end
end

---Once a frame, before its ticks.
function Tools:update()
  local session = self.session
  local now = session.get_time()
  self.frame_times[session.frame_count % Tools.GRAPH_FRAMES + 1] = now - (self.last_frame or now)
  self.last_frame = now
  if now > self.notice_until then
    self.notice = nil
  end
  if self.watcher.poll() then
    self:apply_edits()
  end
end

---@return boolean
function Tools:is_showing()
  local session = self.session
  return (self.problem or self.notice or session.playback) ~= nil
    or self.shows_overlay
    or self.console.is_open
    or session.is_held
end

---@type table<string, fun(self: moth.internal.Tools)>
local KEYS = {
  ["key:f1"] = function(self)
    self.shows_overlay = not self.shows_overlay
  end,
  ["key:f2"] = function(self)
    self.console.is_open = not self.console.is_open
    self.session.run.require("moth.input").set_text_entry(true)
  end,
  ["key:f3"] = function(self)
    self.session.is_held = not self.session.is_held
  end,
  ["key:f4"] = function(self)
    self.session.is_held, self.session.pacing.alpha = true, 1.0
    self.session:tick()
  end,
  ["key:f5"] = function(self)
    self.session:start()
    self:notify "Restarted"
  end,
  ["key:f6"] = function(self)
    self:fast_forward(self.is_shift_down and REWATCH_SECONDS or 0)
  end,
}

---@param event moth.Event
---@return boolean is_taken The game should not see it.
function Tools:handle(event)
  local control, is_press = event.control, event.type == "key_pressed"
  if not self.session.run.state.conf.development_keys then
    return false
  elseif control == "key:left_shift" or control == "key:right_shift" then
    self.is_shift_down = is_press
  elseif KEYS[control] then
    if is_press and (not event.is_repeat or control == "key:f4") then
      KEYS[control](self)
    end
    return true
  end
  return self.console:handle(event)
end

---@param session moth.internal.Session
---@return moth.internal.Tools
return function(session)
  return setmetatable({
    session = session,
    console = new_console(session),
    notice_until = 0,
    shows_overlay = false,
    frame_times = {},
    is_shift_down = false,
  }, Tools)
end
