-- Gives a top level the random numbers that it drew the first time. The first run costs nothing: only the generator's
-- state is kept. Later runs file each number under its line and range, so an added draw does not shift the others.
local check = require "moth.support.check"
local heap = require "moth.native.heap"
local place = require "moth.reload.place"
local state = require "moth.game.state"

local chance = {}

---@class moth.internal.Draws
---@field start? string The generator as a first run began.
---@field after table<string, string> The generator after each module that it required.
---@field tape? table The numbers that a later run drew.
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
  run.draws = { after = {}, seeds = {}, count = 0, cursors = {}, tape = run.earlier and {} }
  if run.earlier then
    chance.restore(run.earlier.draws.start)
  else
    run.draws.start = chance.save()
  end
end

---@param run moth.internal.TopLevel
---@param name string
function chance.after_require(run, name)
  if run.earlier then
    chance.restore(not run.requires[name] and run.earlier.draws.after[name] or nil)
  elseif not run.requires[name] then
    run.draws.after[name] = chance.save()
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
  local draws, earlier_tape = run.draws, run.earlier.draws.tape
  local is_valid, value = pcall(random, ...)
  if not is_valid then
    return check.fail((tostring(value):gsub("'%?'", "'random'")))
  end
  local low, high = ...
  draws.count = draws.count + 1
  local line = place.get_line(run, draws.count)
  if earlier_tape then
    local list = open_list(earlier_tape, place.get_old_line(run, line), low or false, high or false)
    local position = (draws.cursors[list] or 0) + 1
    draws.cursors[list], value = position, list[position] or value
  end
  local list = open_list(draws.tape, line, low or false, high or false)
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
    run.earlier.draws.tape = nil
  end
  return randomseed(...)
end

return chance
