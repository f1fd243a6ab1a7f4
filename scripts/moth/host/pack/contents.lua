-- Which of the mounted game's files are shipped.
local bundle = require "moth.host.pack.bundle"
local disk = require "moth.native.disk"
local files = require "moth.files"
local label = require "moth.host.pack.label"
local source = require "moth.game.source"

local contents = {}

-- Patterns for one name, in lower case. The type definitions are in .moth/, so the first covers them.
local LEFT_OUT = {
  "^%.",
  "_spec%.lua$",
  "%.actual%.png$",
  "%.difference%.png$",
  "~$",
  "^#.*#$",
  "%.sw[nop]$",
  "%.bak$",
  "%.orig$",
  "%.rej$",
  "%.tmp$",
  "%.tiled%-session$",
  "^thumbs%.db$",
  "^desktop%.ini$",
  "^__macosx$",
  ":zone%.identifier$",
}

---@param name string
---@return boolean
local function is_left_out(name)
  for _, pattern in ipairs(LEFT_OUT) do
    if name:lower():find(pattern) then
      return true
    end
  end
  return false
end

---@param path string On disk.
---@return boolean
local function is_earlier_output(path)
  return disk.get_kind(path) == "file" and label.read(path) ~= nil or bundle.is_bundle(path)
end

---Links are followed, as they are in play.
---@param game string Its folder or zip.
---@return string[] paths
function contents.list(game)
  local paths, entered = {}, {}
  local function visit(folder)
    local real = disk.get_kind(game) == "folder" and disk.get_absolute(game .. "/" .. folder) or folder
    if entered[real] then
      error(("%s: a link to a folder that holds it"):format(folder:sub(1, -2)), 0)
    end
    entered[real] = true
    for _, name in ipairs(files.get_names(folder)) do
      local path = folder .. name
      if not is_left_out(name) and not is_earlier_output(game .. "/" .. path) then
        if name:find "[:\\]" then
          error(("%s: a game cannot read a name that holds a colon or a backslash"):format(path), 0)
        elseif not files.is_folder(path) then
          paths[#paths + 1] = path
        elseif path ~= "spec" then
          visit(path .. "/")
        end
      end
    end
    entered[real] = nil
  end
  visit ""
  return paths
end

---Raises one error that lists every script that does not compile.
---@param paths string[]
function contents.check_syntax(paths)
  local problems = {}
  for _, path in ipairs(paths) do
    if path:find "%.lua$" then
      problems[#problems + 1] = select(2, source.compile(files.load(path), path, {}))
    end
  end
  if #problems > 0 then
    error(table.concat(problems, "\n") .. "\nnothing was packed", 0)
  end
end

return contents
