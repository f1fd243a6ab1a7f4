-- Decides which of a top level's engine calls really happen. The first run makes them all and keeps their results. A
-- run of the old source makes none, and is handed those results. A run of the new source is handed them too, wherever
-- it makes the same call as the old source; only the rest are made.
local effects = require "moth.reload.effects"
local gates = require "moth.reload.gates"
local heap = require "moth.native.heap"
local likeness = require "moth.reload.likeness"
local place = require "moth.reload.place"
local revival = require "moth.reload.revival"

local calls = {}

local LOOK_AHEAD, MOST_RECORDED = 200, 500
local NO_RESULTS = { n = 0 }
local READS_PAINT = { get = true, capture = true, encode = true, save = true }

---@class moth.internal.CallQueue
---@field [integer] moth.internal.Call
---@field next integer

---@param queues table
---@param key any
---@param call moth.internal.Call
local function enqueue(queues, key, call)
  local queue = queues[key] or { next = 1 }
  queues[key], queue[#queue + 1] = queue, call
end

---@param queue moth.internal.CallQueue
---@return integer next
local function skip_taken(queue)
  while queue[queue.next] and queue[queue.next].is_taken do
    queue.next = queue.next + 1
  end
  return queue.next
end

---@param run moth.internal.TopLevel
function calls.begin(run)
  run.calls, run.loops, run.call_counts, run.queues = {}, {}, {}, nil
  run.skipped, run.touched, run.reopened, run.revived = {}, {}, {}, {}
  if run.mode == "old" then
    local base = run.earlier --[[@as moth.internal.Baseline]]
    for fn, results in pairs(base.loops) do
      for _, result in ipairs(results) do
        base.calls[#base.calls + 1] = { fn = fn, count = 0, results = { result or nil, n = 1 }, is_from_loop = true }
      end
    end
    base.loops, run.queues = {}, {}
    for _, call in ipairs(base.calls) do
      call.is_taken = nil
      enqueue(run.queues, call.fn, call)
    end
  end
end

---Keeps a call's result alone, so that making a crowd at the top level stays cheap.
---@param results any[]
---@param ... any
---@return any ...
function calls.note_in_loop(results, ...)
  if select("#", ...) > 0 then
    results[#results + 1] = ... or false
  end
  return ...
end

---@param run moth.internal.TopLevel
---@param call moth.internal.Call
local function watch_for_loop(run, call)
  local count = (run.call_counts[call.fn] or 0) + 1
  run.call_counts[call.fn] = count
  if count == MOST_RECORDED and call.results.n <= 1 and type(call.results[1]) ~= "boolean" then
    for i = 1, call.count do
      if type(call[i]) == "function" then
        return -- each callback has to be found again
      end
    end
    run.loops[call.fn] = {}
  end
end

---@param call moth.internal.Call
---@param maker integer
---@return boolean # Whether the run made one of the arguments.
local function has_own_argument(call, maker)
  for i = 1, call.count do
    if heap.get_maker(call[i]) == maker then
      return true
    end
  end
  return false
end

---@param call moth.internal.Call
---@param maker integer
---@return boolean
local function is_worth_keeping(call, maker)
  return not call.results or call.results.n > 0 or effects.is_harmless(call) or has_own_argument(call, maker)
end

---@param call moth.internal.Call
---@param earlier moth.internal.Call
---@param maker integer
---@return boolean
local function resembles(call, earlier, maker)
  for i = 1, earlier.is_from_loop and 0 or call.count do
    if not rawequal(call[i], earlier[i]) and heap.get_maker(call[i]) ~= maker then
      return false
    end
  end
  return not earlier.is_taken
end

-- The source is the same, but the game has moved on: a cache may spare a call, and arguments may differ.
---@param run moth.internal.TopLevel
---@param call moth.internal.Call
---@return moth.internal.Call?
local function find_original(run, call)
  local queue = run.queues[call.fn] or { next = 1 }
  for i = skip_taken(queue), math.min(#queue, queue.next + LOOK_AHEAD) do
    if resembles(call, queue[i], run.maker) then
      return queue[i]
    end
  end
  return queue[queue.next]
end

---@param run moth.internal.TopLevel
---@param call moth.internal.Call
---@return moth.internal.Call?
local function find_twin(run, call)
  if run.touched[call[1]] and READS_PAINT[gates.callees[call.fn].name] then
    return nil
  elseif next(run.touched) and gates.callees[call.fn].name:find "^new" then
    for i = gates.callees[call.fn].module and 1 or 2, call.count do
      if run.touched[call[i]] then
        return nil -- such as an image made from pixels that have been edited
      end
    end
  end
  -- Up to the first difference, which is usually to the end, the two runs keep step.
  local in_step = not run.queues and run.earlier.calls[#run.calls]
  if in_step and in_step.fn == call.fn and in_step.signature == call.signature then
    if place.may_be_same(run, in_step.line, call.line) then
      return in_step
    end
  end
  if not run.queues then
    run.queues = {}
    for _, old in ipairs(run.earlier.calls) do
      run.queues[old.fn] = run.queues[old.fn] or {}
      enqueue(run.queues[old.fn], old.signature, old)
    end
  end
  local queue = run.queues[call.fn] and run.queues[call.fn][call.signature]
  for i = queue and skip_taken(queue) or 1, queue and math.min(#queue, queue.next + LOOK_AHEAD) or 0 do
    if not queue[i].is_taken and place.may_be_same(run, queue[i].line, call.line) then
      return queue[i]
    end
  end
end

---@param run moth.internal.TopLevel
---@param call moth.internal.Call
local function perform(run, call)
  if type(call[1]) == "userdata" and not effects.is_harmless(call) then
    run.touched[call[1]] = true
  end
  revival.supply(run, call)
  effects.perform(call, place.is_statement(run, gates.callees[call.fn].name))
end

-- One edited stroke means painting the whole picture again.
---@param run moth.internal.TopLevel
local function repaint(run)
  run.is_repainting = true
  for _, call in ipairs(run.skipped) do
    perform(run, call)
  end
  run.skipped = {}
end

-- A file that the first run closed has to be opened, and brought to the same point, before an edited call can use it.
---@param run moth.internal.TopLevel
---@param file file*
local function reopen(run, file)
  local is_appending
  for _, call in ipairs(run.calls) do
    if not run.reopened[file] and call.results and call.results[1] == file then
      run.reopened[file] = assert(call.fn(table.unpack(call, 1, call.count)))
      is_appending = tostring(call[2]):find "a"
    elseif call[1] == file and call.earlier and run.reopened[file] and not is_appending then
      call.fn(run.reopened[file], table.unpack(call, 2, call.count))
    end
  end
end

---@param run moth.internal.TopLevel
---@param call moth.internal.Call
local function answer_new(run, call)
  local twin, is_painting, file = find_twin(run, call), effects.is_painting(call), call[1]
  if twin then
    twin.is_taken, call.earlier, call.results = true, twin, twin.results
  elseif is_painting or revival.is_needed(call) then
    repaint(run)
  elseif io.type(file) == "closed file" and not run.reopened[file] then
    reopen(run, file)
  end
  if run.reopened[file] then
    call[1] = run.reopened[file]
    effects.perform(call)
    pcall(call[1].flush, call[1])
    call[1] = file
  elseif not call.results or (is_painting and run.is_repainting) then
    perform(run, call)
  elseif is_painting then
    run.skipped[#run.skipped + 1] = call
  end
end

---@param run moth.internal.TopLevel
---@param call moth.internal.Call
local function answer_old(run, call)
  local original = find_original(run, call)
  if original then
    original.is_taken, call.earlier, call.results = true, original, original.results
  end
  if not call.results and effects.is_harmless(call) then
    effects.perform(call)
  end
  call.results = call.results or NO_RESULTS
end

---@param run moth.internal.TopLevel
---@param fn function
---@param ... any
---@return table results
function calls.answer(run, fn, ...)
  local call, list = { fn = fn, count = select("#", ...), results = nil, ... }, run.calls
  list[#list + 1] = call
  if run.mode == "first" then
    effects.perform(call)
    watch_for_loop(run, call)
    if not is_worth_keeping(call, run.maker) then
      list[#list] = nil
    end
  else
    local answer = run.mode == "old" and answer_old or answer_new
    call.signature = likeness.describe_arguments(call, run, place.get_name, effects.keeps_tables(call))
    call.line = place.get_line(run, #list)
    answer(run, call)
  end
  return call.results
end

---@param old moth.internal.TopLevel
---@param new moth.internal.TopLevel
---@return moth.internal.Call[] # What the old source did and the new one does not.
function calls.find_dropped(old, new)
  local dropped = {}
  for _, call in ipairs(old.calls) do
    if not call.is_taken then
      dropped[#dropped + 1] = call
      if effects.is_painting(call) then
        repaint(new)
      end
    end
  end
  return dropped
end

---The calls that the next reload needs to know of.
---@param new moth.internal.TopLevel
---@param baseline moth.internal.Baseline
---@return moth.internal.Call[]
function calls.keep(new, baseline)
  local kept = {}
  for _, call in ipairs(new.calls) do
    call.earlier, call.signature = nil, nil
    if is_worth_keeping(call, new.maker) then
      kept[#kept + 1] = call
    end
  end
  for _, call in ipairs(baseline.calls) do
    kept[#kept + 1] = not call.is_taken and call or nil
  end
  return kept
end

return calls
