-- The game's loaded files, each with its source and its baseline. The loader reports here when reloading is on.
local baseline = require "moth.reload.baseline"
local chance = require "moth.reload.chance"
local effects = require "moth.reload.effects"
local gates = require "moth.reload.gates"
local heap = require "moth.native.heap"
local hooks = require "moth.game.hooks"
local slots = require "moth.reload.slots"
local state = require "moth.game.state"
local top_level = require "moth.reload.top_level"
local writes = require "moth.reload.writes"

local modules = {}

---@class moth.internal.Module
---@field name string
---@field path string
---@field source string
---@field order integer Modules are numbered as they finish loading.
---@field baseline moth.internal.Baseline

---@type table<string, moth.internal.Module>
modules.by_name = {}

---While a save is being applied, this takes back the loading of files that it requires for the first time.
---@type moth.internal.Journal?
modules.journal = nil

local count = 0

---First loads that raised an error, by name.
---@type table<string, moth.internal.TopLevel>
local failed = {}

function modules.start()
  gates.start()
  chance.start()
  hooks.add("before_tick", function()
    top_level.drop_abandoned()
  end)
  hooks.add("stop", function()
    top_level.drop_abandoned(true)
  end)
end

---@return moth.internal.Module[] # In the order in which they finished loading.
function modules.get_all()
  local list = {}
  for _, module in pairs(modules.by_name) do
    list[#list + 1] = module
  end
  table.sort(list, function(a, b)
    return a.order < b.order
  end)
  return list
end

---Lets `body` act on the live game from the middle of a trial run. It sees the edit's names and constants.
---@param run moth.internal.TopLevel
---@param body function
function modules.interrupt(run, body)
  local trial = writes.sort_out(writes.find_changes(run.snapshot, run.foreign))
  writes.undo(trial.changes)
  run.hiding:undo()
  local shown = slots.new_journal()
  for change in writes.each(trial.changes) do
    local earlier = (run.earlier.writes.changes[change.holder] or {})[change.key]
    local is_added = slots.get(change.holder, change.key) == nil and not earlier
    local is_constant = type(change.after) ~= "table" and type(change.after) ~= "function"
    local is_edited = is_constant and not (earlier and heap.is_identical(earlier.after, change.after))
    if type(change.key) == "string" and (is_added or (is_edited and not next(trial.appended))) then
      shown:set(change.holder, change.key, change.after)
    end
  end
  local _ <close> = setmetatable({}, {
    __close = function()
      heap.set_maker(0)
      shown:undo()
      run.hiding = writes.hide(modules.by_name[run.name].baseline.writes)
      top_level.take_snapshot(run, run.roots)
      writes.redo(trial)
    end,
  })
  top_level.step_aside(body)
end

-- A file that failed half-way is about to run again from the top.
---@param run moth.internal.TopLevel
local function clear_away(run)
  for _, call in ipairs(run.calls) do
    effects.withdraw(call)
  end
  for fn, results in pairs(run.loops) do
    for _, result in ipairs(results) do
      effects.withdraw { fn = fn, count = 0, results = { result } }
    end
  end
  local journal = modules.journal or slots.new_journal()
  for list, values in pairs(run.writes.appended) do
    for position = rawlen(list), 1, -1 do
      for _, value in ipairs(values) do
        if run.leftovers[value] and rawequal(rawget(list, position), value) then
          journal:remove(list, position)
        end
      end
    end
  end
  for change in writes.each(run.writes.changes) do
    local is_untouched = heap.is_identical(slots.get(change.holder, change.key), change.after)
    if is_untouched and (change.is_hidden or (math.type(change.before) and next(run.leftovers))) then
      journal:set(change.holder, change.key, change.before)
    end
  end
end

---@param run moth.internal.TopLevel
local function remember_failure(run)
  writes.choose_hidden(run)
  run.leftovers, failed[run.name] = {}, run
  for _, values in pairs(run.writes.appended) do
    for _, value in ipairs(values) do
      if heap.get_maker(value) == run.maker then
        run.leftovers[value] = true
      end
    end
  end
end

-- What a required file wrote is not the doing of the file that required it.
---@param run moth.internal.TopLevel
---@param parent moth.internal.TopLevel?
local function report_writes(run, parent)
  for _, changes in ipairs { run.foreign, run.writes.changes } do
    for change in writes.each(changes) do
      if parent then
        parent.foreign[change.holder] = parent.foreign[change.holder] or {}
        parent.foreign[change.holder][change.key] = change
      end
      if modules.journal and changes ~= run.foreign then
        modules.journal:note(change.holder, change.key, change.before)
      end
    end
  end
end

---@param run moth.internal.TopLevel
---@param chunk function
local function run_first(run, chunk)
  local parent, journal, is_done = top_level.get_current(), modules.journal, false
  if failed[run.name] then
    clear_away(failed[run.name])
    failed[run.name] = nil
  end
  function run.on_abandon()
    remember_failure(run)
  end
  local _ <close> = setmetatable({}, {
    __close = function()
      if run.writes then
        report_writes(run, parent)
        if not is_done and not journal then
          remember_failure(run)
        end
      end
    end,
  })
  top_level.execute(run, chunk)
  is_done = true
  if journal then
    journal:note(state.globals.package.loaded, run.name, nil)
    journal:note(modules.by_name, run.name, modules.by_name[run.name])
  end
  if run.is_file then
    count = count + 1
    modules.by_name[run.name] =
      { name = run.name, path = run.path, source = run.source, order = count, baseline = baseline.capture(run) }
  end
end

---Runs a module for the first time.
---@param name string
---@param where any The file's path, or what the searcher gave.
---@param code string|function The source of one of the game's files; any other module's loader.
---@return any
function modules.load(name, where, code)
  top_level.drop_abandoned()
  local _ <close> = top_level.open_session()
  local is_file = type(code) == "string"
  local run = { name = name, path = where, source = is_file and code or "", mode = "first", crowd_budget = 0 }
  run.is_file = is_file
  local chunk, problem
  if type(code) == "function" then
    chunk = code
  else
    chunk, problem = top_level.compile(run)
  end
  local parent = top_level.get_current()
  if not chunk then
    error(problem, 0)
  elseif parent and parent.mode ~= "first" then
    modules.interrupt(parent, function()
      run_first(run, chunk --[[@as function]])
    end)
  else
    run_first(run, chunk --[[@as function]])
  end
  return run.value
end

-- With `Game = {}` above `require "player"`, a trial run has a `Game` of its own, which lacks what that file added.
---@param run moth.internal.TopLevel
---@param required moth.internal.Module
local function lend_additions(run, required)
  local function lend(copy, live, depth)
    if type(live) ~= "table" or type(copy) ~= "table" or heap.get_maker(copy) ~= run.maker then
      return
    end
    for _, module in pairs(modules.by_name) do
      local changes = module.order <= required.order and module.baseline.writes.changes[live]
      for key in pairs(changes or {}) do
        if type(key) == "string" and rawget(copy, key) == nil then
          rawset(copy, key, rawget(live, key))
          top_level.add_root(run, rawget(live, key))
        end
      end
    end
    for key, value in next, depth < 2 and copy or {} do
      lend(type(key) == "string" and value, rawget(live, key), depth + 1)
    end
  end
  local own = modules.by_name[run.name]
  for key, change in pairs(required.order < own.order and own.baseline.writes.changes[state.globals] or {}) do
    lend(rawget(state.globals, key), change.after, 1)
  end
end

---@param name string A module that is loaded, and that `require` is about to return.
function modules.note_require(name)
  local run = top_level.get_current()
  if not run then
    return
  end
  local _ <close> = top_level.open_session()
  if run.before_require then
    run.before_require(name)
  end
  if run.mode ~= "first" and modules.by_name[name] then
    lend_additions(run, modules.by_name[name])
  end
  top_level.add_requirement(run, name, state.globals.package.loaded[name])
end

return modules
