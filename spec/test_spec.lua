local sandbox = require "spec.support.sandbox"
local test = require "moth.test"

describe("moth.test", function()
  local WALKER = {
    ["conf.lua"] = "return { width = 16, height = 8 }",
    ["hero.lua"] = "return { x = 0, events = {} }",
    ["main.lua"] = [[
      local hero = require "hero"
      moth.input.bind { right = { "key:right" } }
      function moth.load(args) hero.args, hero.roll = args, math.random(1000000) end
      function moth.update(dt)
        hero.x = hero.x + moth.input.get_value "right"
        if moth.input.was_pressed "key:q" then moth.quit(3) end
        if moth.input.was_pressed "key:e" then hero.missing.field = 1 end
      end
      function moth.event(event) table.insert(hero.events, event) end
      function moth.draw() moth.graphics.rectangle("fill", hero.x, 0, 2, 2) end]],
  }

  it("plays a game, through the events that a window would send", function()
    local game <close> = test.start(sandbox.new_folder(WALKER), { args = { "easy" } })
    game:press "right"
    game:step(5)
    game:release "key:right"
    game:step(5)
    local hero = game:require "hero"
    assert.same({ 5, { "easy" } }, { hero.x, hero.args })
    assert.same({
      { type = "key_pressed", control = "key:right", is_repeat = false },
      { type = "key_released", control = "key:right" },
    }, hero.events)
    assert.same({ 1, 1, 1, 1 }, { game:capture():get(5, 0) })
    assert.same({ 0, 0, 0, 1 }, { game:capture():get(4, 0) })
    game:tap "key:q"
    assert.equal(3, game:get_quit_status())
  end)

  it("keeps a stick leaning when its other side is released", function()
    local engine, game = sandbox.start()
    game:press "pad:leftx-"
    game:release "pad:leftx+"
    assert.equal(-1, engine.input.get_axis("pad:leftx-", "pad:leftx+"))
    game:release "pad:leftx-"
    assert.equal(0, engine.input.get_axis("pad:leftx-", "pad:leftx+"))
  end)

  it("seeds the game", function()
    local folder = sandbox.new_folder(WALKER)
    local function roll(seed)
      return test.start(folder, { seed = seed }):require("hero").roll
    end
    assert.equal(roll(5), roll(5))
    assert.not_equal(roll(5), roll(6))
  end)

  it("fails with the game's traceback", function()
    local game = test.start(sandbox.new_folder(WALKER))
    sandbox.fails(function()
      game:tap "key:e"
    end, "main.lua:7: attempt to index", "stack traceback:\n\tmain.lua:7:")
    sandbox.fails(function()
      game:send { type = "key_pressed", control = "mouse:left" }
    end, "test_spec.lua:", "'control'")
  end)

  it("shares nothing between games, nor with the spec", function()
    local moth, first = sandbox.start {
      ["main.lua"] = [[
        leak = true
        function string.shout(text) return text:upper() end
        assert(("a"):shout() == "A" and load("return leak")())
        table.insert, math.pi, moth.graphics.extra = nil, 3, 1
        moth.input.bind { jump = { "key:space" } }
        moth.storage.save("slot", 1)
        moth.clock.set_speed(2)]],
    }
    local world = moth.collision.new_world()
    first:press "key:space"
    first:step(3)
    local again, second = sandbox.start()
    local globals = second:require "_G"
    assert.same({}, { globals.leak, rawget(_G, "leak"), ("").shout, again.graphics.extra, again.storage.load "slot" })
    assert.same({ math.pi, table.insert }, { globals.math.pi, globals.table.insert })
    assert.same({ {}, false }, { again.input.get_bindings(), again.input.is_down "key:space" })
    assert.same({ 0, 1 }, { again.clock.get_tick(), again.clock.get_speed() })
    sandbox.fails(function()
      first:step()
    end, "has stopped")
    sandbox.fails(function()
      world:add(0, 0, 1, 1)
    end, "a game that has stopped")
  end)

  it("offers the engine to a spec with no game running", function()
    select(2, sandbox.start()):stop()
    assert.equal("Lua 5.4", _VERSION)
    assert.equal(moth, (require "moth"))
    assert.is_true(require("moth.collision").overlaps(0, 0, 2, 2, 1, 1, 2, 2))
    assert.same({ 960, 540 }, { moth.window.get_size() })
  end)
end)

describe("moth test", function()
  local function new_game(spec)
    return sandbox.new_folder({
      ["conf.lua"] = "return { width = 8, height = 8 }",
      ["main.lua"] = "function moth.draw() moth.graphics.clear(tonumber(os.getenv 'RED' or 1), 0, 0) end",
      ["spec/game_spec.lua"] = spec,
    }, "my game é")
  end

  it("passes on busted's options, output and status", function()
    local game = new_game "it('good', function() assert.is_true(true) end) it('bad', function() error 'no' end)"
    local status, output = sandbox.moth("test", game, "-o", "TAP", "--filter", "good")
    assert.same({ 0, "ok 1 - good\n1..1\n" }, { status, output })
    assert.equal(1, (sandbox.execute { sandbox.executable, "test", folder = game }))
    assert.equal(2, (sandbox.moth("test", game .. "/nowhere")))
  end)

  it("says how to install busted", function()
    local status, _, errors = sandbox.execute { sandbox.executable, "test", env = { LUA_PATH_5_4 = "./?.lua" } }
    assert.equal(1, status)
    assert.matches("apt install lua-busted", errors, 1, true)
  end)

  it("writes goldens only when asked, and shows what differs", function()
    local game = new_game [[
      local test = require "moth.test"
      it("looks right", function() assert.matches_golden(test.start():capture(), "spec/golden/red.png") end)]]
    local function run(red, ...)
      return sandbox.execute { env = { RED = red }, sandbox.executable, "test", game, ... }
    end
    local status, output = run(1)
    assert.equal(1, status)
    assert.matches("no such golden picture", output, 1, true)
    assert.is_nil(io.open(game .. "/spec/golden/red.png"))
    assert.equal(0, (run(1, "--update-goldens")))
    assert.equal(0, (run(0.99)))
    status, output = run(0.9)
    assert.equal(1, status)
    assert.matches("64 of 64 pixels differ", output, 1, true)
    for _, name in ipairs { "spec/golden/red.actual.png", "spec/golden/red.difference.png" } do
      assert.matches(name, output, 1, true)
      assert.matches("^\x89PNG", sandbox.read(game .. "/" .. name))
    end
  end)
end)
