-- Runs a file's top level and records what it did: its locals, its result, its writes and its calls to the engine.
local calls = require "moth.reload.calls"
local chance = require "moth.reload.chance"
local effects = require "moth.reload.effects"
local gates = require "moth.reload.gates"
local heap = require "moth.native.heap"
local place = require "moth.reload.place"
local source = require "moth.game.source"
local state = require "moth.game.state"
local writes = require "moth.reload.writes"

local top_level = {}

---@class moth.internal.TopLevel
---@field name string
---@field path string
---@field source string
---@field mode "first"|"old"|"new"
---@field crowd_budget integer
---@field earlier? table What it is compared with: the baseline for an old run, the old run for a new one.
---@field lines table<string, string[]> Of each file, by chunk name, as this run knows it.
---@field predecessors table<function, function> For functions that this save has already replaced.
---@field before_require? fun(name: string)
---@field on_abandon fun() For a first run.
---@field maker integer Labels the objects that it makes.
---@field value any
---@field locals table<string, any>
---@field local_names table In order, and as a set.
---@field requires table<string|integer, any> Names in order, and as a set.
---@field writes moth.internal.Writes
---@field draws moth.internal.Draws
---@field calls moth.internal.Call[]
---@field known_shapes? table<table, moth.internal.Shape> Of crowds that the last baseline still describes.
---@field is_edited? boolean
---@field first_locals? table<string, any> Stand in for what skipped callbacks would have assigned.
---@field chunk function
---@field functions function[] That a new run made.
---@field loops table<function, any[]> The results of calls that a first run made too often to record in full.
---@field hiding? moth.internal.Journal
---@field [string] any Working state, while it runs.

-- Entries to copy around each module that a top level can reach, and around each object that the engine gives it.
local MODULE_BUDGET, RESULT_BUDGET, MOST_RESULTS_EXPLORED = 3000, 200, 100

-- Its closing is the last moment at which the file's locals can be read. It takes no line, so none moves.
local PROLOGUE = "local moth_reload_probe <close> = _ENV[1]; _ENV = _ENV[2];"

---@type moth.internal.TopLevel?
local current
local last_maker, sessions = 0, 0

---@return moth.internal.TopLevel?
function top_level.get_current()
  return current
end

local function resume_making()
  heap.set_maker(sessions > 0 and (current and not current.is_in_engine and current.maker or 0) or nil)
end

local session = setmetatable({}, {
  __close = function()
    sessions = math.max(0, sessions - 1)
    if sessions == 0 then
      gates.uncover()
    end
    resume_making()
  end,
})

---Gates stay in place, and objects keep their makers, until the outermost session is closed.
---@return table session
function top_level.open_session()
  sessions = sessions + 1
  heap.set_maker(0)
  return session
end

---@param run moth.internal.TopLevel
local function finish(run)
  current = run.parent
  heap.set_maker(0)
  run.writes = writes.sort_out(writes.find_changes(run.snapshot, run.foreign))
  run.snapshot, run.roots, run.parent = nil, nil, nil
end

---A coroutine that dies inside `require` is not unwound, so it leaves its run open.
---@param is_forced? boolean
function top_level.drop_abandoned(is_forced)
  if is_forced or (current and coroutine.status(current.thread) == "dead") then
    while current and not is_forced do
      local run = current
      finish(run)
      run.on_abandon()
    end
    current, sessions = nil, 0
    gates.uncover()
    resume_making()
  end
end

---@param run moth.internal.TopLevel
---@param root any
---@param budget integer
local function explore(run, root, budget)
  if not run.snapshot.seen[root] then
    run.roots[#run.roots + 1] = root
    gates.cover(heap.record(run.snapshot, root, budget), run.mode ~= "first")
  end
end

---Watches for writes to a value that has come within the run's reach.
---@param run moth.internal.TopLevel
---@param root any
function top_level.add_root(run, root)
  explore(run, root, MODULE_BUDGET)
end

---@param run moth.internal.TopLevel
---@param roots any[]
function top_level.take_snapshot(run, roots)
  run.snapshot, run.roots = writes.new_snapshot(run.maker, run.crowd_budget), {}
  for _, root in ipairs(roots) do
    explore(run, root, MODULE_BUDGET)
  end
end

---@param run moth.internal.TopLevel
---@param name string
---@param value any
function top_level.add_requirement(run, name, value)
  if not run.requires[name] then
    chance.after_require(run, name)
    run.requires[name], run.requires[#run.requires + 1] = true, name
  end
  explore(run, value, MODULE_BUDGET)
end

-- The game may write to what the engine returns, call its methods, or iterate with it.
---@param run moth.internal.TopLevel
---@param fn function
---@param results table
---@return any ...
local function hand_over(run, fn, results)
  local first = results[1]
  local kind = type(first)
  if kind == "function" and gates.callees[first] ~= false and debug.getinfo(first, "S").short_src:find "^%[" then
    return gates.get_gate(gates.unwrap(first), "each"), table.unpack(results, 2, results.n)
  elseif kind == "table" or kind == "userdata" then
    local count = (run.result_counts[fn] or 0) + 1
    run.result_counts[fn] = count
    local is_wanted = count <= MOST_RESULTS_EXPLORED
      or (kind == "table" and run.earlier and not place.is_statement(run, gates.callees[fn].name))
    for i = 1, is_wanted and results.n or 0 do
      if type(results[i]) == "table" or type(results[i]) == "userdata" then
        explore(run, results[i], count <= MOST_RESULTS_EXPLORED and RESULT_BUDGET or 1)
      end
    end
  end
  return table.unpack(results, 1, results.n)
end

-- A skipped call runs none of the game's callbacks, which may have set locals that the top level goes on to use.
---@param run moth.internal.TopLevel
local function borrow_locals(run)
  local _, level = heap.find_top_level(run.path)
  for index = 1, level and 255 or 0 do
    local name, value = debug.getlocal(level, index)
    if name and value == nil and run.first_locals[name] ~= nil then
      debug.setlocal(level, index, run.first_locals[name])
      explore(run, run.first_locals[name], RESULT_BUDGET)
    end
  end
end

local engine_call = setmetatable({}, {
  __close = function()
    if current then
      current.is_in_engine = false
      heap.set_maker(current.maker)
    end
  end,
})

function gates.handle(fn, ...)
  local run = current
  if not run or run.is_in_engine then
    return effects.invoke(fn, ...)
  end
  local callee = gates.callees[fn] --[[@as table]]
  if callee.module == "math" then
    if callee.name ~= "random" and run.earlier then
      return chance.seed(run, fn, ...)
    elseif run.draws.is_direct then
      return fn(...)
    end
    return chance.draw(run, fn, ...)
  end
  run.is_in_engine = true
  heap.set_maker(0)
  local _ <close> = engine_call
  if run.loops[fn] then
    return calls.note_in_loop(run.loops[fn], effects.invoke(fn, ...))
  end
  local results = calls.answer(run, fn, ...)
  if run.first_locals then
    borrow_locals(run)
  end
  return hand_over(run, fn, results)
end

---@param run moth.internal.TopLevel
---@return function? chunk
---@return string? problem
function top_level.compile(run)
  local probe = setmetatable({}, {
    __close = function(_, failure)
      for i = 2, failure == nil and 255 or 0 do
        local name, value = debug.getlocal(2, i)
        if not name or name:find "^%(" then
          break
        end
        while run.local_names[name] do
          name = name .. "'" -- declared again
        end
        run.locals[name], run.local_names[name], run.local_names[i - 1] = value, true, name
      end
    end,
  })
  local code = run.source:gsub("^\xEF\xBB\xBF", "", 1):gsub("^#[^\r\n]*", "", 1)
  local chunk = source.compile(PROLOGUE .. code, run.path, { probe, state.globals })
  if chunk then
    return chunk
  end
  return source.compile(run.source, run.path, state.globals)
end

---Needs an open session. The record is complete even if the chunk raises an error.
---@param run moth.internal.TopLevel
---@param chunk function
function top_level.execute(run, chunk)
  last_maker = last_maker % 0x7fffffff + 1
  run.maker, run.parent, run.thread = last_maker, current, coroutine.running()
  run.locals, run.local_names, run.requires, run.foreign, run.result_counts = {}, {}, {}, {}, {}
  run.chunk, run.names = chunk, {}
  calls.begin(run)
  chance.begin(run)
  top_level.take_snapshot(run, { require "moth", state.globals })
  local _ <close> = setmetatable({}, {
    __close = function()
      finish(run)
    end,
  })
  current = run
  heap.set_maker(run.maker)
  run.value = chunk(run.name, run.path)
end

---Steps out of the current run: calls made by `body` are not that run's.
---@param body function
function top_level.step_aside(body)
  local run = current
  local _ <close> = setmetatable({}, {
    __close = function()
      current = run
    end,
  })
  current = nil
  body()
end

return top_level
