-- Licence notices for a bundle, from the Debian packages that its libraries came in.
local disk = require "moth.native.disk"
local native = require "moth.native.pack"

local notices = {}

local COMMON_LICENSES = "/usr/share/common-licenses/"

local INDEX_HEAD = [[
moth.txt covers what is built into the game's executable. Each shared library in lib/ is an unchanged copy from the
package named below, whose notice is PACKAGE.txt. `apt-get source SOURCE=VERSION` fetches its source code. Where a
notice refers to /usr/share/common-licenses, that text is in common/.

]]

---@param path string
---@return string?
local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

---Runs dpkg-query. What it does not know is left out of the answer.
---@param words string[]
---@return string
local function query(words)
  local command = "dpkg-query"
  for _, word in ipairs(words) do
    command = ("%s '%s'"):format(command, (word:gsub("'", [['\'']])))
  end
  local process <close> = assert(io.popen(command .. " 2>/dev/null"))
  return process:read "a"
end

---@param libraries string[]
---@return table<string, string> packages By each library's name.
---@return table<string, string> sources "SOURCE=VERSION" by package.
local function find_packages(libraries)
  local search, show = { "--search" }, { "--show", "--showformat=${Package} ${source:Package}=${source:Version}\n" }
  for _, path in ipairs(libraries) do
    -- Where /lib is a link to /usr/lib, dpkg knows a file by only one of its two paths.
    local short = path:gsub("^/usr/", "/")
    search[#search + 1], search[#search + 2] = short, "/usr" .. short
  end
  local packages, sources = {}, {}
  for package, architecture, path in query(search):gmatch "([^%s:]+)(%S*): (/[^\n]*)" do
    packages[path:match "[^/]*$"] = package
    show[#show + 1] = package .. architecture
  end
  for package, source in query(show):gmatch "(%S+) (%S+)" do
    sources[package] = source
  end
  return packages, sources
end

---@param folder string
---@param libraries string[] Their paths on this system.
---@return string[] missing The libraries whose notices were not found.
function notices.write(folder, libraries)
  local packages, sources = find_packages(libraries)
  local texts, index, missing = { ["moth.txt"] = native.get_notices() }, {}, {}
  for _, path in ipairs(libraries) do
    local name = path:match "[^/]*$"
    local package = packages[name]
    local notice = package and read(("/usr/share/doc/%s/copyright"):format(package))
    if notice then
      texts[package .. ".txt"] = notice
      index[#index + 1] = ("%s: %s (%s)\n"):format(name, package, sources[package])
      for license in notice:gmatch "common%-licenses/([%w.%-]*%w)" do
        texts["common/" .. license] = read(COMMON_LICENSES .. license)
      end
    else
      missing[#missing + 1] = name
    end
  end
  table.sort(index)
  texts["README.txt"] = INDEX_HEAD .. table.concat(index)
  for name, text in pairs(texts) do
    disk.write(folder .. "/" .. name, text)
  end
  return missing
end

return notices
