-- Where in its file a top level has got to. Calls that are otherwise the same are told apart by their lines.
local align = require "moth.reload.align"
local errors = require "moth.native.errors"
local heap = require "moth.native.heap"
local state = require "moth.game.state"

local place = {}

-- Searching the stack is slow, and a top level that needs more searches than this is in a loop anyway.
local MOST_SEARCHES = 4000

---@param run moth.internal.TopLevel
---@param count integer How many of the same kind of thing the run has done.
---@return integer line 0 if it is not known.
function place.get_line(run, count)
  return count <= MOST_SEARCHES and heap.find_top_level(run.path) or 0
end

---@param run moth.internal.TopLevel A run of the new source.
local function align_lines(run)
  if not run.old_lines then
    local old, new = run.earlier.lines["@" .. run.path], run.lines["@" .. run.path]
    run.old_lines, run.kept_lines = align(old, new), {}
    for line, old_line in pairs(run.old_lines) do
      run.kept_lines[old_line] = old[old_line] == new[line]
    end
  end
end

---@param run moth.internal.TopLevel
---@param line integer
---@return integer old_line -1 for a line that the edit added.
function place.get_old_line(run, line)
  if run.mode == "old" or line == 0 then
    return line
  end
  align_lines(run)
  return run.old_lines[line] or -1
end

---Whether the code on a line of the old source may now be on a line of the new: it has not stayed somewhere else.
---@param run moth.internal.TopLevel
---@param old_line integer
---@param line integer
---@return boolean
function place.may_be_same(run, old_line, line)
  return line == 0 or old_line == 0 or place.get_old_line(run, line) == old_line or not run.kept_lines[old_line]
end

---@param run moth.internal.TopLevel
---@param object table
---@return string? name Of the first top-level local, or else a global, that holds the object.
function place.get_name(run, object)
  run.name_searches = (run.name_searches or 0) + 1
  local level = run.name_searches <= MOST_SEARCHES and select(2, heap.find_top_level(run.path))
  for index = 1, level and 255 or 0 do
    local name, value = debug.getlocal(level or 0, index)
    if not name or name:find "^%(" then
      break
    elseif rawequal(value, object) then
      return name
    end
  end
  local least
  for name, value in next, level and state.globals or {} do
    least = rawequal(value, object) and type(name) == "string" and (not least or name < least) and name or least
  end
  return least
end

local OPENS_STATEMENT = { ["then"] = true, ["do"] = true, ["else"] = true, [";"] = true }
local CONTINUES =
  { "[=,({[+*/%%^<>&|~#.-]$", "%f[%w_]return$", "%f[%w_]and$", "%f[%w_]or$", "%f[%w_]not$", "%f[%w_]in$" }

---@param lines string[]
---@param line integer
---@return boolean
local function continues_expression(lines, line)
  for i = line - 1, 1, -1 do
    local code = lines[i]:gsub("%-%-.*", ""):match "^(.*%S)"
    for _, pattern in ipairs(code and CONTINUES or {}) do
      if code:find(pattern) then
        return true
      end
    end
    if code then
      break
    end
  end
  return false
end

---@param run moth.internal.TopLevel
---@param where string "file:line: "
---@param name string
---@return boolean
local function reads_as_statement(run, where, name)
  local path, number = where:match "^(.*):(%d+): $"
  local lines, line = run.lines["@" .. (path or "")], tonumber(number) or 0
  local text = lines[line] or ""
  local before, after = text:match("^(.-)[%w_.:]*%f[%w_]" .. name:gsub("%p", "%%%0") .. "%s*([({\"'].*)$")
  if not before or after:find("%f[%w_]" .. name:gsub("%p", "%%%0") .. "%f[^%w_]") then
    return false
  end
  local rest = after .. "\n" .. table.concat(lines, "\n", line + 1, math.min(#lines, line + 50))
  local following = rest:match "^%b()%s*(.?)" or rest:match "^%b{}%s*(.?)" or rest:match '^"[^"]*"%s*(.?)'
  if not following or following:find "[.:[(]" then
    return false
  elseif before:find "%S" then
    return OPENS_STATEMENT[before:match "(%S+)%s*$"] or false
  end
  return not continues_expression(lines, line)
end

---Whether the game's call to `name`, now in progress, plainly drops its results. In doubt, it does not.
---@param run moth.internal.TopLevel
---@param name string
---@return boolean
function place.is_statement(run, name)
  local where = errors.get_game_line()
  run.statements = run.statements or {}
  if run.statements[where .. name] == nil then
    run.statements[where .. name] = reads_as_statement(run, where, name)
  end
  return run.statements[where .. name]
end

return place
