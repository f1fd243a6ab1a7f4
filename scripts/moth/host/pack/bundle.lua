-- `moth pack --bundle`: a folder with a launcher, the packed game and the shared libraries that a player may lack.
local check = require "moth.support.check"
local disk = require "moth.native.disk"
local label = require "moth.host.pack.label"
local native = require "moth.native.pack"
local notices = require "moth.host.pack.notices"

local bundle = {}

-- The C library must match the system's loader, and GL the machine's driver.
local NEVER_BUNDLED = check.new_set "libc libm libdl libpthread librt libresolv libGL libEGL libGLX libGLdispatch"

-- The player's graphics and sound drivers load these too, and an older copy than theirs could break them.
local SPARE = check.new_set [[
  libX11 libX11-xcb libXau libXdmcp libXext libXfixes libxcb libbsd libmd libdrm libgbm libwayland-client
  libwayland-server libwayland-egl libwayland-cursor libffi libasound libstdc++ libgcc_s libexpat libz libzstd liblzma
]]

-- The loader expands $ORIGIN itself, so the folder's path may hold a colon, and programs that the game starts do not
-- pick up its libraries. LD_ORIGIN_PATH is where it looks for that when /proc is not mounted.
local LAUNCHER = [[
#!/bin/sh
# Starts the game with the libraries in lib/, and with those in lib/spare/ that this system does not have.
lib=$(dirname -- "$(readlink -f -- "$0")")/lib
installed=$(PATH=$PATH:/sbin:/usr/sbin; ldconfig -p 2>/dev/null)
search='$ORIGIN'
for spare in "$lib"/spare/*; do
  case $installed in
  *"/${spare##*/}"*) ;;
  *) search=$search:'$ORIGIN'/spare/${spare##*/} ;;
  esac
done
LD_ORIGIN_PATH=$lib LD_LIBRARY_PATH=$search${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} exec "$lib/game" "$@"
]]

---@param path string
---@return boolean
function bundle.is_bundle(path)
  return disk.get_kind(path .. "/lib/game") == "file" and label.read(path .. "/lib/game") ~= nil
end

---@param folder string
---@return string[] paths Of the originals.
local function copy_libraries(folder)
  local copied = {}
  for _, path in ipairs(native.get_libraries()) do
    local name = path:match "[^/]*$"
    local stem = name:gsub("%.so.*", "")
    if not NEVER_BUNDLED[stem] and not name:find "^ld%-" then
      local file <close> = assert(io.open(path, "rb"))
      local place = SPARE[stem] and ("%s/spare/%s"):format(folder, name) or folder
      disk.write(place .. "/" .. name, assert(file:read "a"))
      copied[#copied + 1] = path
    end
  end
  return copied
end

---Raises unless `output` is free, an empty folder or an earlier bundle.
---@param output string
function bundle.check_output(output)
  local kind = disk.get_kind(output)
  if kind and not bundle.is_bundle(output) and (kind ~= "folder" or #disk.get_names(output) > 0) then
    error(("%s: already there, and not an earlier bundle; choose a new or empty folder"):format(output), 0)
  end
end

---Replaces the launcher, lib/ and licenses/ once all three are ready, and leaves whatever else the folder holds.
---@param output string
---@param identity string
---@param write_game fun(path: string)
---@return string launcher
function bundle.write(output, identity, write_game)
  local launcher = (identity == "lib" or identity == "licenses") and "play" or identity
  local draft, is_new = output .. "/.draft", not disk.get_kind(output)
  disk.make_folder(output)
  local _ <close> = setmetatable({}, {
    __close = function(_, problem)
      disk.remove(problem and is_new and output or draft)
    end,
  })
  disk.remove(draft)
  write_game(draft .. "/lib/game")
  local missing = notices.write(draft .. "/licenses", copy_libraries(draft .. "/lib"))
  disk.write(draft .. "/" .. launcher, LAUNCHER)
  native.make_runnable(draft .. "/" .. launcher)
  for _, name in ipairs(disk.get_names(draft)) do
    disk.remove(output .. "/" .. name)
    assert(os.rename(draft .. "/" .. name, output .. "/" .. name))
  end
  if #missing > 0 then
    local warning = "moth: dpkg has no licence notice for %s; add them to %s/licenses before you ship\n"
    io.stderr:write(warning:format(table.concat(missing, ", "), output))
  end
  return output .. "/" .. launcher
end

return bundle
