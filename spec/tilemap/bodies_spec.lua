local maps = require "spec.tilemap.maps"
local sandbox = require "spec.support.sandbox"

local map, layer, objects, flag, list = maps.map, maps.layer, maps.objects, maps.flag, maps.list_bodies

-- Tile 1 is plain, 2 solid, 3 one-way, and 4 has a box in its bottom left quarter.
local TILESET = maps.tileset(
  ('<tile id="1">%s</tile><tile id="2" type="one_way"/>'):format(flag "solid")
    .. '<tile id="3"><objectgroup><object y="1" width="1" height="1"/><object><point/></object></objectgroup></tile>'
)

local function add(inside, options)
  local level = maps.load(map(inside:find "<tileset" and inside or TILESET .. inside))
  local world = maps.moth.collision.new_world()
  level:add_to(world, options)
  return world, level
end

describe("map:add_to", function()
  it("adds the tiles that say they collide", function()
    local world, level = add(layer("a", "1,2,0/3,0,4", 'visible="0"'))
    assert.same({ "solid 2 0 2 2", "one_way 0 2 2 2", "solid 4 3 1 1" }, list(world))
    assert.equal(level:get_tile_info(2), world:query_point(3, 1)[1]:get_owner())
  end)

  it("lets a layer or its group decide for the rest, or opt out", function()
    assert.same({ "solid 0 0 2 2", "one_way 2 0 2 2" }, list(add(layer("a", "1,3", "", flag "solid"))))
    assert.same({ "solid 0 0 2 2" }, list(add(layer("Collision", "1"))))
    assert.same(
      { "sensor 5 0 2 2" },
      list(add('<group offsetx="5">' .. flag "sensor" .. layer("a", "1") .. "</group>"))
    )
    assert.same({}, list(add(layer("a", "2,4", "", flag("solid", false)))))
  end)

  it("flips a tile's boxes with its picture", function()
    local cells = ("%d,%d,%d"):format(4 | maps.FLIP_X, 4 | maps.FLIP_Y, 4 | maps.FLIP_DIAGONAL)
    assert.same({ "solid 1 1 1 1", "solid 2 0 1 1", "solid 5 0 1 1" }, list(add(layer("a", cells))))
  end)

  it("adds the rectangles of a collision layer, and objects that are marked", function()
    local shapes = [[<object name="floor" x="1" y="2" width="30" height="4"/><object><point/></object>
      <object x="10" y="10" width="3" height="1" rotation="90"/><object gid="4" y="8" width="4" height="4"/>]]
    local world, level = add(objects(flag "solid" .. shapes))
    assert.same({ "solid 1 2 30 4", "solid 9 10 1 3", "solid 0 6 2 2" }, list(world))
    assert.equal(level:get_object "floor", world:query_point(20, 3)[1]:get_owner())
    local marked = '<object width="1" height="2">' .. flag "one_way" .. "</object>"
    assert.same({ "one_way 0 0 1 2" }, list(add(objects(shapes .. marked))))
  end)

  it("names an object that cannot collide and its shape, and adds nothing", function()
    for shape, object in pairs {
      ["a polygon"] = '><polygon points="0,0 4,0 4,4"/>',
      ["an ellipse"] = 'width="2" height="2"><ellipse/>',
      ["a rotated rectangle"] = 'width="2" height="2" rotation="30">',
    } do
      local inside = flag "solid" .. '<object id="7" name="slope" ' .. object .. "</object>"
      local level = maps.load(map(TILESET .. layer("a", "2") .. objects(inside)))
      local world = maps.moth.collision.new_world()
      sandbox.fails(function()
        level:add_to(world)
      end, "bodies_spec.lua:", "level.tmx: layer 'things': object 7 'slope' is " .. shape)
      assert.equal(0, world:get_count())
    end
  end)

  it("refuses to set a tile that cannot collide", function()
    local slope =
      '<tile id="1"><objectgroup><object id="1"><polygon points="0,0 2,2 0,2"/></object></objectgroup></tile>'
    local _, level = add(maps.tileset(slope) .. layer("a", "1"))
    sandbox.fails(function()
      level:set_tile("a", 0, 0, 2)
    end, "tile 1 of tileset 'tiles': object 1 is a polygon")
    assert.equal(1, (level:get_tile("a", 0, 0)))
  end)

  it("follows changed tiles in every world, and forgets a released one", function()
    local world, level = add(layer("a", "2,0"))
    local other = maps.moth.collision.new_world()
    level:add_to(other, { x = 100, y = 10, layer = "ground" })
    level:set_tile("a", 0, 0, 0)
    level:set_tile("a", 1, 0, 3)
    assert.same({ "one_way 2 0 2 2" }, list(world))
    assert.same({ "one_way 102 10 2 2" }, list(other))
    assert.equal("ground", other:query_point(103, 11)[1]:get_layer())
    other:release()
    level:set_tile("a", 1, 0, 2)
    assert.same({ "solid 2 0 2 2" }, list(world))
  end)

  it("replaces its bodies when added again, and takes them away", function()
    local world, level = add(layer("a", "2,2"))
    world:query_point(0, 0)[1]:remove()
    level:add_to(world)
    assert.equal(2, world:get_count())
    level:remove_from(world)
    assert.equal(0, world:get_count())
    level:add_to(world)
    level:release()
    assert.equal(0, world:get_count())
  end)

  it("can be released after one of its worlds", function()
    local world, level = add(layer("a", "2,2"))
    local other = maps.moth.collision.new_world()
    level:add_to(other)
    other:release()
    level:release()
    assert.equal(0, world:get_count())
  end)
end)
