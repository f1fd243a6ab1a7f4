-- moth.reload: applies edits to the running game. docs/hot-reload.md gives the rules; save.lua is the place to start
-- reading.
local files = require "moth.files"
local state = require "moth.game.state"

---@class moth.reload
local reload = {}

local is_applying = false

---@return table<moth.internal.Module, string> edits New sources.
---@return string[] names
---@return string[] paths
local function find_edits()
  local edits, names, paths = {}, {}, {}
  for _, module in ipairs(require("moth.reload.modules").get_all()) do
    -- A file that is missing has been deleted, or is about to be renamed into place: either way its code stays.
    local is_there, text = pcall(files.load, module.path)
    if is_there and text ~= module.source then
      edits[module], names[#names + 1], paths[#paths + 1] = text, module.name, module.path
    end
  end
  return edits, names, paths
end

---@return string? problem
---@return string[]? paths
local function apply()
  local paths, asset_problem = require("moth.reload.assets").apply()
  local edits, names, code_paths = find_edits()
  if #names > 0 then
    local is_good, problem = require "moth.reload.save"(edits)
    if not is_good then
      return problem
    end
  end
  table.move(code_paths, 1, #code_paths, #paths + 1, paths)
  local reloaded = require("moth").reloaded
  if reloaded and #paths > 0 then
    reloaded(names)
  end
  return asset_problem, paths
end

---Compares the loaded files with their contents on disk, and applies the edits now. Playing a folder does this at each
---save. Edited Lua files apply together or not at all; a file that fails is tried again by the next call.
---@return boolean ok
---@return string? message Why not, beginning with the file and the line where there is one.
---@return string[]? paths On success, the files that were applied.
function reload.apply()
  if not state.is_open then
    return false, "moth.reload belongs to a game that has stopped"
  elseif not state.options.reload then
    return false, "reloading is off: it needs a game folder, played without --no-reload"
  end
  local top_level = require "moth.reload.top_level"
  top_level.drop_abandoned()
  if is_applying or top_level.get_current() then
    return false, "edits cannot be applied while a file is loading or reloading"
  end
  is_applying = true
  local is_finished, problem, paths = pcall(apply)
  is_applying = false
  if problem or not is_finished then
    return false, tostring(problem)
  end
  return true, nil, paths
end

return reload
