-- Applies the edited Lua files of one save, all or nothing.
--
-- Each affected module's old source runs against the live game, and then its new source does. Both are trials: their
-- writes are noted and taken back. What differs between them is the edit, and only that is merged into the game.
local baseline = require "moth.reload.baseline"
local calls = require "moth.reload.calls"
local chance = require "moth.reload.chance"
local closures = require "moth.reload.closures"
local effects = require "moth.reload.effects"
local errors = require "moth.native.errors"
local find_affected = require "moth.reload.dependents"
local gates = require "moth.reload.gates"
local heap = require "moth.native.heap"
local likeness = require "moth.reload.likeness"
local merge = require "moth.reload.merge"
local modules = require "moth.reload.modules"
local slots = require "moth.reload.slots"
local source = require "moth.game.source"
local state = require "moth.game.state"
local top_level = require "moth.reload.top_level"
local writes = require "moth.reload.writes"

-- Entries of long lists and their members that are checked for writes, shared among all the runs of a save.
local CROWD_BUDGET = 60000

---@class moth.internal.Save
---@field edits table<moth.internal.Module, string> New sources.
---@field affected moth.internal.Module[]
---@field waiting table<string, true>
---@field olds table<moth.internal.Module, moth.internal.TopLevel> Of the modules that have yet to be merged.
---@field news table<moth.internal.Module, moth.internal.TopLevel>
---@field dropped moth.internal.Call[]
---@field upgrades moth.internal.Upgrades
---@field journal moth.internal.Journal
---@field replacements table
---@field predecessors table<function, function>
---@field old_lines table<string, string[]>
---@field new_lines table<string, string[]>
local Save = {}
Save.__index = Save

---@param edits table<moth.internal.Module, string>
---@return table<string, string[]> # Each file's lines, by chunk name, split when first needed.
local function new_line_cache(edits)
  return setmetatable({}, {
    __index = function(cache, chunk_name)
      cache[chunk_name] = {}
      for _, module in pairs(modules.by_name) do
        if "@" .. module.path == chunk_name then
          cache[chunk_name] = likeness.split_lines(edits[module] or module.source)
        end
      end
      return cache[chunk_name]
    end,
  })
end

---@param problem any
---@return string
local function describe_failure(problem)
  local message = type(problem) == "string" and problem or "an error that is " .. errors.describe(problem)
  return message:find "^[^\n]-:%d+: " and message or errors.get_game_line() .. message
end

---Runs a module's source and takes back what it wrote.
---@param module moth.internal.Module
---@param old moth.internal.TopLevel? Nil to run the old source.
---@param borrows_locals? boolean
---@return moth.internal.TopLevel
function Save:try(module, old, borrows_locals)
  local loaded = state.globals.package.loaded
  local run = {
    name = module.name,
    path = module.path,
    source = old and self.edits[module] or module.source,
    mode = old and "new" or "old",
    first_locals = borrows_locals and module.baseline.locals or (old and old.first_locals),
    is_edited = self.edits[module] ~= nil,
    earlier = old or module.baseline,
    crowd_budget = CROWD_BUDGET // (2 * #self.affected),
    lines = old and self.new_lines or self.old_lines,
    predecessors = self.predecessors,
  }
  run.before_require = old
    and function(name)
      if self.olds[modules.by_name[name]] then
        modules.interrupt(run, function()
          self:update(modules.by_name[name])
        end)
      end
    end
  local chunk, live_value = assert(top_level.compile(run)), loaded[module.name]
  run.hiding = writes.hide(module.baseline.writes)
  local is_good, problem = xpcall(top_level.execute, describe_failure, run, chunk)
  if run.value == nil and not rawequal(loaded[module.name], live_value) then
    run.value = loaded[module.name]
  end
  loaded[module.name] = live_value
  if not is_good then
    run.problem = problem
    if old then
      effects.finish(false) -- while the engine's tables still hold what the run put there
    end
  end
  writes.undo(run.writes and run.writes.changes or {})
  run.hiding:undo()
  return run
end

---Runs a module's new source and merges it, after the modules that it requires.
---@param module moth.internal.Module
function Save:update(module)
  local old = self.olds[module]
  self.olds[module] = nil
  for _, name in ipairs(old and module.baseline.requires or {}) do
    if not self.waiting[name] then
      self:update(modules.by_name[name] or {})
    end
  end
  if not old or (old.problem and not self.edits[module]) then
    return
  end
  local new = self:try(module, old)
  if new.problem then
    error(new.problem, 0)
  elseif old.problem then
    error(old.problem .. "\n(the previous version of this file no longer runs, so the edit needs a restart)", 0)
  elseif new.value == nil and old.value ~= nil then
    error(module.path .. ": the file no longer returns a value; it may have been caught in mid-save", 0)
  end
  local dropped = calls.find_dropped(old, new)
  table.move(dropped, 1, #dropped, #self.dropped + 1, self.dropped)
  merge(module.baseline, old, new, self.journal, self.replacements)
  self.news[module] = new
  if new.is_edited then
    closures.add_file(self.upgrades, old, new)
  end
end

function Save:run()
  for _, module in ipairs(self.affected) do
    local old = self:try(module)
    self.olds[module] = old.problem and self:try(module, nil, true) or old
  end
  for _, is_waiting in ipairs { false, true } do
    for _, module in ipairs(self.affected) do
      if (self.waiting[module.name] or false) == is_waiting then
        self:update(module)
      end
    end
  end
  effects.release(self.replacements, self.dropped)
end

function Save:commit()
  for module, new in pairs(self.news) do
    new.calls = calls.keep(new, module.baseline)
    module.source, module.baseline = new.source, baseline.capture(new)
  end
end

---@param edits table<moth.internal.Module, string>
---@return boolean ok
---@return string? problem
local function check_syntax(edits)
  for _, module in ipairs(modules.get_all()) do
    local text = edits[module]
    if text and not text:find "%S" and module.source:find "%S" then
      return false, module.path .. ": the file is empty; it may have been caught in mid-save"
    elseif text then
      local chunk, problem = source.compile(text, module.path, {})
      if not chunk then
        return false, problem
      end
    end
  end
  return true
end

---@param edits table<moth.internal.Module, string>
---@return moth.internal.Save?
---@return string? problem
local function apply(edits)
  local affected, waiting = find_affected(edits)
  local save = setmetatable({
    edits = edits,
    affected = affected,
    waiting = waiting,
    olds = {},
    news = {},
    dropped = {},
    upgrades = closures.new_upgrades(),
    journal = slots.new_journal(),
    replacements = {},
    predecessors = {},
    old_lines = new_line_cache {},
    new_lines = new_line_cache(edits),
  }, Save)
  local _ <close> = top_level.open_session()
  modules.journal = save.journal
  effects.begin()
  local is_good, problem = pcall(save.run, save)
  modules.journal = nil
  effects.finish(is_good)
  if not is_good then
    save.journal:undo()
    return nil, tostring(problem)
  end
  save:commit()
  return save
end

---@param edits table<moth.internal.Module, string>
---@return boolean ok
---@return string? problem
return function(edits)
  local is_valid, mistake = check_syntax(edits)
  if not is_valid then
    return false, mistake
  end
  -- Nearly all that a save allocates stays in use until its end, so collecting meanwhile only delays it.
  local stream, was_collecting = chance.save(), collectgarbage "isrunning"
  collectgarbage "stop"
  local _ <close> = setmetatable({}, {
    __close = function()
      chance.restore(stream)
      collectgarbage(was_collecting and "restart" or "stop")
    end,
  })
  local save, problem = apply(edits)
  if save then
    local replacements, upgrades = save.replacements, save.upgrades
    save.news, save.olds = {}, {} -- so that the walk does not cover the trial runs' objects
    gates.retire(replacements)
    heap.replace(replacements, upgrades.lines, function(closure)
      return closures.upgrade(upgrades, closure)
    end)
  end
  return save ~= nil, problem
end
