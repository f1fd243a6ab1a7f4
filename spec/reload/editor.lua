-- Plays a game with reloading on, and edits its files as a developer would.
local sandbox = require "spec.support.sandbox"

local Editor = {}
Editor.__index = Editor

-- Replaces the first occurrence of a plain text in a file, without applying it.
function Editor:change(path, old, new)
  local text = sandbox.read(self.folder .. "/" .. path)
  local first, last = text:find(old, 1, true)
  assert(first, ("%s does not contain '%s'"):format(path, old))
  self:write(path, text:sub(1, first - 1) .. new .. text:sub(last + 1))
end

function Editor:write(path, contents)
  sandbox.write(self.folder, { [path] = contents })
end

-- Returns the paths that were applied.
function Editor:apply()
  local ok, message, paths = self.moth.reload.apply()
  assert(ok, message)
  return paths
end

-- Returns the message.
function Editor:refuse()
  local ok, message = self.moth.reload.apply()
  assert(not ok, "expected the save to fail")
  return message
end

function Editor:edit(path, old, new)
  self:change(path, old, new)
  return self:apply()
end

-- An edit that changes nothing but the text.
function Editor:touch(path)
  return self:edit(path, "", "-- touched\n")
end

-- `files` is a table of contents by path, or the text of main.lua. Returns the editor and the game's globals.
return function(files)
  local moth, game, folder =
    sandbox.start(type(files) == "string" and { ["main.lua"] = files } or files, { reload = true })
  return setmetatable({ moth = moth, game = game, folder = folder }, Editor), game:require "_G"
end
