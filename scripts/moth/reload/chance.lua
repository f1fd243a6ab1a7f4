-- Gives a top level the random numbers that it drew the first time. The first run costs nothing: only the generator's
-- state is kept. Later runs file each number under its line and range, so an added draw does not shift the others.
local effects = require "moth.reload.effects"
local heap = require "moth.native.heap"
local place = require "moth.reload.place"
local state = require "moth.game.state"

local chance = {}

-- Past this many, draws come from a loop, and are left to the generator.
local MOST_TAPED = 2000

---@class moth.internal.Draws
---@field start string The generator as the first run began.
---@field after table<string, string> The generator after each module that the first run required.
---@field tape? table The numbers that a later run drew.
---@field tail? { list: table, generator: string } Where the tape ran out, and how to go on from there.
---@field is_direct boolean The generator alone gives the right numbers.
---@field seeds string[]
---@field count integer
---@field cursors table<table, integer> How far each list of the earlier tape has been read.

local generator

function chance.start()
  generator = select(2, debug.getupvalue(state.globals.math.random, 1))
end

---@return string
function chance.save()
  return heap.get_bytes(generator)
end

---@param saved string?
function chance.restore(saved)
  if saved then
    heap.set_bytes(generator, saved)
  end
end

---@param run moth.internal.TopLevel
function chance.begin(run)
  local earlier = run.earlier and run.earlier.draws or { start = chance.save(), after = {} }
  local is_direct = not run.is_edited and not earlier.tape
  run.draws =
    { start = earlier.start, after = earlier.after, is_direct = is_direct, seeds = {}, count = 0, cursors = {} }
  run.draws.tape = not is_direct and {} or nil
  if not earlier.tape then
    chance.restore(earlier.start)
  end
end

---@param run moth.internal.TopLevel
---@param name string A module that it has not required before.
function chance.after_require(run, name)
  if not run.earlier then
    run.draws.after[name] = chance.save()
  elseif run.draws.is_direct or not run.earlier.draws.tape then
    chance.restore(run.draws.after[name])
  end
end

---@param tape table
---@param line integer
---@param low any
---@param high any
---@return number[]
local function open_list(tape, line, low, high)
  local by_low = tape[line] or {}
  local by_high = by_low[low] or {}
  local list = by_high[high] or {}
  tape[line], by_low[low], by_high[high] = by_low, by_high, list
  return list
end

---@param run moth.internal.TopLevel
---@param random function
---@param ... any
---@return number
function chance.draw(run, random, ...)
  local draws, earlier = run.draws, run.earlier.draws
  draws.count = draws.count + 1
  local low, high = ...
  local line = place.get_line(run, 0)
  local list = open_list(draws.tape, line, low or false, high or false)
  local known = earlier.tape and open_list(earlier.tape, place.get_old_line(run, line), low or false, high or false)
  local position = known and (draws.cursors[known] or 0) + 1
  local is_at_tail = earlier.tail and earlier.tail.list == known and not known[position]
  if is_at_tail or draws.count > MOST_TAPED * (earlier.tail and 2 or 1) then
    chance.restore(is_at_tail and earlier.tail.generator or nil)
    draws.tail, draws.is_direct = { list = list, generator = chance.save() }, true
    return effects.invoke(random, ...)
  end
  local value = effects.invoke(random, ...)
  if known then
    draws.cursors[known], value = position, known[position] or value
  end
  list[#list + 1] = value
  return value
end

---An edited seed asks for other numbers.
---@param run moth.internal.TopLevel
---@param randomseed function
---@param ... any
---@return any ...
function chance.seed(run, randomseed, ...)
  local seeds = run.draws.seeds
  local first, second = ...
  seeds[#seeds + 1] = ("%s %s"):format(first, second)
  if run.mode == "new" and seeds[#seeds] ~= run.earlier.draws.seeds[#seeds] then
    run.earlier.draws.tape, run.earlier.draws.tail, run.draws.after = nil, nil, {}
  end
  return randomseed(...)
end

return chance
