-- Each folder of scenarios/ has modules `before/` an edit, the files written `after/` it (`after2/` and so on for later
-- edits), and a check.lua whose first line says what a developer expects.
local lfs = require "lfs"
local sandbox = require "spec.support.sandbox"

local ROOT = "spec/reload/scenarios"

local function list(folder)
  local names = {}
  for name in lfs.dir(folder) do
    names[#names + 1] = not name:find "^%." and name or nil
  end
  table.sort(names)
  return names
end

local function read_all(folder)
  local files = {}
  for _, name in ipairs(list(folder)) do
    files[name] = sandbox.read(folder .. "/" .. name)
  end
  return files
end

describe("reload scenario", function()
  for _, name in ipairs(list(ROOT)) do
    local scenario = ROOT .. "/" .. name
    it(name, function()
      local moth, game, folder = sandbox.start(read_all(scenario .. "/before"), { reload = true })
      local globals, step = game:require "_G", 0
      globals.package.path = folder .. "/?.lua"
      globals.dofile(scenario .. "/check.lua")(function()
        step = step + 1
        sandbox.write(folder, read_all(scenario .. "/after" .. (step > 1 and step or "")))
        return moth.reload.apply()
      end)
      assert.is_true(step > 0)
    end)
  end
end)
