local sandbox = require "spec.support.sandbox"

describe("the watcher", function()
  local watcher, game, folder
  before_each(function()
    game, folder = select(2, sandbox.start { ["a.lua"] = "1", ["deep/er/b.lua"] = "1", [".git/index"] = "" })
    watcher = game.run.require "moth.reload.watcher"
    watcher.start(folder)
    assert.is_false(watcher.poll())
  end)

  local function assert_noticed(files)
    sandbox.write(folder, files or {})
    assert.is_true(watcher.poll())
    assert.is_false(watcher.poll())
  end

  it("notices each write in place, whatever its size and time", function()
    assert_noticed { ["a.lua"] = "2" }
    assert_noticed { ["a.lua"] = "3" }
    assert_noticed { ["deep/er/b.lua"] = "2" }
  end)

  it("waits until a file has been closed", function()
    local file = assert(io.open(folder .. "/new.lua", "w"))
    file:write("half"):flush()
    assert.is_false(watcher.poll())
    file:close()
    assert_noticed()
  end)

  it("notices a save by renaming", function()
    sandbox.write(folder, { ["a.lua.tmp"] = "2" })
    assert.is_false(watcher.poll())
    assert(os.rename(folder .. "/a.lua.tmp", folder .. "/a.lua"))
    assert_noticed()
  end)

  it("follows new and renamed folders", function()
    assert_noticed { ["new/inner/c.lua"] = "1" }
    assert_noticed { ["new/inner/c.lua"] = "2" }
    assert(os.rename(folder .. "/new", folder .. "/moved"))
    assert_noticed()
    assert_noticed { ["moved/inner/more/d.lua"] = "1" }
    assert_noticed { ["moved/inner/more/d.lua"] = "2" }
  end)

  it("ignores swap files, backups and hidden folders", function()
    for name in (".a.lua.swp a.lua~ #a.lua# .#a.lua 4913 a.lua___jb_tmp___ .git/index"):gmatch "%S+" do
      sandbox.write(folder, { [name] = "x" })
    end
    assert.is_false(watcher.poll())
  end)

  it("makes no garbage, stops with the game, and names a folder that it cannot watch", function()
    assert.equal(0, sandbox.count_garbage(watcher.poll))
    game:stop()
    sandbox.write(folder, { ["a.lua"] = "2" })
    assert.is_false(watcher.poll())
    sandbox.fails(function()
      watcher.start(folder .. "/nowhere")
    end, "nowhere", "cannot watch")
  end)
end)
