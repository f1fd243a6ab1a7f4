-- Gives their edited code to closures that the game made while it ran, such as a timer's callback from moth.load.
-- Each keeps the variables that it captured.
local align = require "moth.reload.align"
local likeness = require "moth.reload.likeness"
local read_prototypes = require "moth.reload.prototypes"
local slots = require "moth.reload.slots"

local closures = {}

-- Each closure gets a copy of its code, which takes time and memory.
local MOST_UPGRADED = 20000
local LEAST_LIKENESS = 0.5

---@class moth.internal.Upgrades
---@field lines table<string, table<integer, true>> Where the edited functions began, by chunk name.
---@field by_chunk table<string, table> How to remake each.
---@field count integer

---@return moth.internal.Upgrades
function closures.new_upgrades()
  return { lines = {}, by_chunk = {}, count = 0 }
end

---@param parent moth.internal.Prototype
---@param lines string[]
---@return string[] texts
---@return table<integer, string> names
local function describe_children(parent, lines)
  local texts, names = {}, {}
  for i, child in ipairs(parent.children) do
    texts[i] = table.concat(lines, "\n", math.min(child.first_line, #lines), math.min(child.last_line, #lines))
    names[i] = likeness.get_declared_name(lines[child.first_line] or "")
  end
  return texts, names
end

---By a name that is unique, or else by position. An anonymous function among added or removed ones must also be alike.
---@param old moth.internal.Prototype
---@param new moth.internal.Prototype
---@param old_lines string[]
---@param new_lines string[]
---@return table<moth.internal.Prototype, moth.internal.Prototype> # New children by old ones.
local function pair_children(old, new, old_lines, new_lines)
  local old_texts, old_names = describe_children(old, old_lines)
  local new_texts, new_names = describe_children(new, new_lines)
  local named, partners = {}, {}
  for i, name in pairs(old_names) do
    named[name] = named[name] == nil and i
  end
  local origins = align(old_texts, new_texts)
  for j, child in ipairs(new.children) do
    local i = named[new_names[j]] or origins[j]
    if i and old_names[i] == new_names[j] and not partners[old.children[i]] then
      local is_certain = named[new_names[j]] or #old_texts == #new_texts
      if is_certain or likeness.compare(old_texts[i], new_texts[j]) >= LEAST_LIKENESS then
        partners[old.children[i]] = child
      end
    end
  end
  return partners
end

---@param new moth.internal.TopLevel
---@param main moth.internal.Prototype
---@return table<string, function|false> # Holders of the file's top-level variables; false where a name has two.
local function find_top_level_variables(new, main)
  local is_outermost, holders = {}, {}
  for _, child in ipairs(main.children) do
    is_outermost[child.chunk] = true
  end
  for _, fn in ipairs(new.functions) do
    if is_outermost[string.dump(fn)] then
      for index, name in slots.each_upvalue(fn) do
        local holder = slots.get_variable(fn, index)
        holders[name] = (holders[name] == nil or holders[name] == holder) and holder
      end
    end
  end
  return holders
end

---@param upgrades moth.internal.Upgrades
---@param old moth.internal.TopLevel
---@param new moth.internal.TopLevel Already merged.
function closures.add_file(upgrades, old, new)
  local chunk_name, new_main, variables = "@" .. new.path, read_prototypes(new.chunk), nil
  local function add(old_parent, new_parent, depth)
    for before, after in pairs(pair_children(old_parent, new_parent, old.lines[chunk_name], new.lines[chunk_name])) do
      if before.chunk ~= after.chunk and depth > 1 then
        variables = variables or find_top_level_variables(new, new_main)
        upgrades.lines[chunk_name] = upgrades.lines[chunk_name] or {}
        upgrades.lines[chunk_name][before.first_line] = true
        upgrades.by_chunk[before.chunk] = { before = before, after = after, variables = variables }
      end
      if before.chunk ~= after.chunk and #before.children > 0 then
        add(before, after, depth + 1)
      end
    end
  end
  add(read_prototypes(old.chunk), new_main, 1)
end

---@param upgrades moth.internal.Upgrades
---@param closure function
---@return function? # Nil if it is unedited, or if its new code uses a local that it did not capture.
function closures.upgrade(upgrades, closure)
  upgrades.count = upgrades.count + 1
  local upgrade = upgrades.count <= MOST_UPGRADED and upgrades.by_chunk[string.dump(closure)]
  local remade = upgrade and load(upgrade.after.chunk, nil, "b")
  if not upgrade or not remade then
    return nil
  end
  for index, wanted in ipairs(upgrade.after.upvalues) do
    local holder, holder_index = wanted.is_top_level and upgrade.variables[wanted.name], 1
    for old_index, captured in ipairs(upgrade.before.upvalues) do
      if captured.name == wanted.name and captured.is_top_level == wanted.is_top_level then
        holder, holder_index = closure, old_index
      end
    end
    if not holder then
      return nil
    end
    debug.upvaluejoin(remade, index, holder, holder_index)
  end
  return remade
end

return closures
