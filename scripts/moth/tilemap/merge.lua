-- Carries a running map over to a newly read level. What the edit changed is taken from the file; whatever else the
-- game has changed stays, and so does the identity of the tables that the game may hold.
local merge = {}

---@param value any
---@param copies table<table, table> Thousands of objects may share one table from a template.
---@return any
local function copy(value, copies)
  if type(value) ~= "table" then
    return value
  elseif not copies[value] then
    copies[value] = {}
    for key, member in next, value do
      copies[value][key] = copy(member, copies)
    end
  end
  return copies[value]
end

---@param live table
---@param before table The file's last values.
---@param after table Its new ones.
---@param done table<table, table> The new values that each live table has been given.
---@param copies table<table, table>
local function apply_edits(live, before, after, done, copies)
  if done[live] == after then
    return
  end
  done[live] = after
  for key in next, before do
    if after[key] == nil then
      live[key] = nil
    end
  end
  for key, value in next, after do
    if type(value) == "table" and type(before[key]) == "table" then
      if type(live[key]) == "table" then
        apply_edits(live[key], before[key], value, done, copies)
      end
    elseif value ~= before[key] then
      live[key] = copy(value, copies)
    end
  end
end

---Calls `visit` with each public table of a level, the table and key that hold it, and a name that outlasts an edit.
---@param level moth.internal.Level
---@param visit fun(holder: table, key: any, name: string)
local function walk(level, visit)
  visit(level, "properties", "map")
  for _, layer in ipairs(level.layers) do
    visit(layer, "info", "layer " .. layer.key)
    for i, object in ipairs(layer.objects) do
      visit(layer.objects, i, object.id > 0 and "object " .. object.id or ("object %d of %d"):format(i, layer.first))
    end
  end
  for id, tile in next, level.catalog.tiles do
    visit(tile, "info", "tile " .. id)
  end
end

---Notes what the file says, before the game can change it.
---@param level moth.internal.Level
function merge.remember(level)
  local originals, copies = {}, {}
  walk(level, function(holder, key, name)
    originals[name] = originals[name] or { live = holder[key], values = copy(holder[key], copies) }
  end)
  level.originals = originals
end

---@param old moth.internal.Level
---@param new moth.internal.Level
---@return boolean
local function have_same_ids(old, new)
  for i, before in ipairs(old.catalog.tilesets) do
    local after = new.catalog.tilesets[i]
    if after and after.first_id ~= before.first_id then
      return false
    end
  end
  return true
end

---Repeats the game's `set_tile` calls in `new`, unless the ids that they used have come to mean other tiles.
---@param old moth.internal.Level
---@param new moth.internal.Level
function merge.inherit_tiles(old, new)
  if not have_same_ids(old, new) then
    return
  end
  local grids = {}
  for _, layer in ipairs(old.layers) do
    grids[layer.key] = grids[layer.key] or layer.grid
  end
  for _, layer in ipairs(new.layers) do
    if layer.grid and grids[layer.key] then
      layer.grid:inherit(grids[layer.key])
      grids[layer.key] = nil
      for id in pairs(layer.grid:count_tiles()) do
        new.catalog:get(id)
      end
    end
  end
end

---Puts the old level's public tables, edited, in place of the new one's.
---@param old moth.internal.Level
---@param new moth.internal.Level
function merge.adopt(old, new)
  local done, copies = {}, {}
  walk(new, function(holder, key, name)
    local before, after = old.originals[name], new.originals[name]
    if before and after and after.live == holder[key] then
      apply_edits(before.live, before.values, after.values, done, copies)
      holder[key], after.live = before.live, before.live
    end
  end)
end

return merge
