-- Saves as files in the game's save folder.
local check = require "moth.support.check"
local codec = require "moth.support.codec"
local disk = require "moth.native.disk"
local state = require "moth.game.state"
local system = require "moth.native.system"

---Where saves are kept, as bytes by name. Recording and replaying put their own in front of this one.
---@class moth.internal.Saves
---@field read fun(name: string): string?
---@field write fun(name: string, bytes: string?) Nil removes it.
---@field get_names fun(): string[] Sorted.
---@field describe fun(name: string): string For messages.

---@class moth.internal.SaveFolder: moth.internal.Saves
local folder = {}

local path

---@return string
function folder.get_path()
  if not path then
    local options = state.options
    local identity = state.conf.identity or options.identity
    identity = identity or disk.get_absolute(options.source):match("[^/]*$"):gsub("%.[Zz][Ii][Pp]$", "")
    path = options.save_folder or system.get_data_folder(identity)
  end
  return path
end

---@param name string
---@return string
function folder.describe(name)
  return ("%s/%s.save"):format(folder.get_path(), name)
end

---@param name string
---@return string?
function folder.read(name)
  local file_path = folder.describe(name)
  local kind = disk.get_kind(file_path)
  if kind == nil then
    return nil
  elseif kind ~= "file" then
    check.fail(file_path .. ": not a file")
  end
  local file <close>, problem = io.open(file_path, "rb")
  if not file then
    return check.fail(problem --[[@as string]])
  elseif file:seek "end" > codec.SIZE_LIMIT + 64 then
    check.fail(("%s: larger than the limit of %d MiB for a save"):format(file_path, codec.SIZE_LIMIT >> 20))
  end
  file:seek "set"
  local bytes, cause = file:read "a"
  return bytes or check.fail(("%s: %s"):format(file_path, cause))
end

---@param name string
---@param bytes string?
function folder.write(name, bytes)
  if bytes then
    disk.write(folder.describe(name), bytes)
  else
    disk.remove(folder.describe(name))
  end
end

---@return string[]
function folder.get_names()
  local names = {}
  for _, file in ipairs(disk.get_kind(folder.get_path()) and disk.get_names(folder.get_path()) or {}) do
    names[#names + 1] = file:match "^([^.].*)%.save$"
  end
  table.sort(names)
  return names
end

return folder
