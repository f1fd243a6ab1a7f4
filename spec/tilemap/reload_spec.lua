local letters = require "spec.support.letters"
local maps = require "spec.tilemap.maps"
local sandbox = require "spec.support.sandbox"

local layer, objects, flag, list = maps.layer, maps.objects, maps.flag, maps.list_bodies

local function map(inside)
  return maps.map('<tileset firstgid="1" source="tiles.tsx"/>' .. inside)
end

describe("reloading a map", function()
  local level, world

  local function start(inside)
    local files = { ["tiles.tsx"] = maps.tileset(), ["a.tx"] = '<template><object name="a" width="1"/></template>' }
    level = maps.load(map(inside), files, { reload = true })
    world = maps.moth.collision.new_world()
    level:add_to(world)
  end

  local function save(files)
    collectgarbage()
    sandbox.write(maps.folder, files)
    return maps.moth.reload.apply()
  end

  it("shows the edit and moves the bodies", function()
    start(layer("collision", "2,0,0"))
    assert(save { ["level.tmx"] = map(layer("collision", "0,0,3")) })
    assert.equal("....cc", maps.show(level, 6, 1))
    assert.same({ "solid 4 0 2 2" }, list(world))
  end)

  it("passes over a world that has been released", function()
    start(layer("collision", "2,0,0"))
    world:release()
    assert(save { ["level.tmx"] = map(layer("collision", "0,0,3")) })
    assert.equal("....cc", maps.show(level, 6, 1))
  end)

  it("keeps the game's changes, except where the file changed too", function()
    start(layer("a", "2,2,2") .. layer("b", "1") .. objects '<object id="1" name="coin" x="1" y="1"/>')
    local coin, hidden = level:get_object "coin", level:get_layer "b"
    coin.x, coin.y, coin.properties.taken = 50, 50, true
    level:set_visible("b", false)
    level:set_tile("a", 0, 0, 4)
    level:set_tile("a", 1, 0, 0)
    local edited = map(layer("a", "2,3,2") .. layer("b", "1") .. objects '<object id="1" name="coin" x="9" y="1"/>')
    for _, source in ipairs { edited, edited .. "\n" } do
      assert(save { ["level.tmx"] = source })
      assert.equal("mmccyy", maps.show(level, 6, 1))
      assert.equal(coin, level:get_objects()[1])
      assert.equal(hidden, level:get_layer "b")
      assert.same({ 9, 50, true }, { coin.x, coin.y, coin.properties.taken })
    end
  end)

  it("follows its tilesets, templates and pictures", function()
    start(layer("a", "2") .. objects '<object id="1" template="a.tx"/>')
    local object = level:get_object "a"
    assert(save { ["tiles.tsx"] = maps.tileset('<tile id="1">' .. flag "one_way" .. "</tile>") })
    assert.same({ "one_way 0 0 2 2" }, list(world))
    assert(save { ["a.tx"] = '<template><object name="a" width="5"/></template>' })
    assert.equal(5, object.width)
    assert(save { ["tiles.bmp"] = letters.to_bmp "rr/rr/gg/gg" })
    assert.equal("gg", maps.show(level, 2, 1))
  end)

  it("keeps the old map until a save is good", function()
    start(layer("collision", "2"))
    local slope = objects(flag "solid" .. '<object><polygon points="0,0 1,1"/></object>')
    for _, source in ipairs {
      "<map",
      map(layer("collision", "0") .. slope),
      map '<imagelayer><image source="x.bmp"/></imagelayer>',
    } do
      local ok, message = save { ["level.tmx"] = source }
      assert.is_falsy(ok)
      assert.matches("level.tmx", message)
      assert.equal("yy", maps.show(level, 2, 1))
      assert.same({ "solid 0 0 2 2" }, list(world))
    end
    assert(save { ["level.tmx"] = map(layer("collision", "3")) })
    assert.equal("cc", maps.show(level, 2, 1))
  end)
end)

describe("reloading a script that holds a map and an animator", function()
  it("keeps both, and applies an edited clip", function()
    local main = [[
      map = moth.tilemap.load "level.tmx"
      world = moth.collision.new_world()
      map:add_to(world)
      local clips = { run = { frames = moth.graphics.load_image("tiles.bmp"):new_grid(2, 2), duration = %s } }
      function moth.load() animator = moth.animation.new(clips, "run") end]]
    maps.load(maps.map(layer("collision", "2,2")), { ["main.lua"] = main:format(1) }, { reload = true })
    local globals = maps.game.run.state.globals
    globals.map:set_tile("collision", 0, 0, 0)
    globals.animator:update(1)
    sandbox.write(maps.folder, { ["main.lua"] = main:format(0.25) })
    assert(maps.moth.reload.apply())
    assert.equal("..yy", maps.show(globals.map, 4, 1))
    assert.same({ "solid 2 0 2 2" }, list(globals.world))
    globals.animator:update(0.25)
    assert.equal(3, globals.animator:get_frame_index())
  end)
end)
