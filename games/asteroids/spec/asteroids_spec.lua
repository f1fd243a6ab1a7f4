local test = require "moth.test"

describe("asteroids", function()
  local game, moth, space, ship, flyers

  before_each(function()
    game = test.start()
    moth, flyers = game:require "moth", game:require "flyers"
    space = moth.scene.get_current()
    ship = space.ship
    -- The rules are easier to see in an empty sky.
    for _, rock in ipairs(space:get_objects(flyers.Rock)) do
      rock:remove()
    end
  end)

  local function hold(name, ticks)
    game:press(name)
    game:step(ticks)
    game:release(name)
  end

  local function place_rock(x, y, size)
    local rock = space:spawn(flyers.Rock, x, y, size)
    rock.vx, rock.vy = 0, 0
    return rock
  end

  local function crash()
    space.ship.shield = 0
    place_rock(space.ship.x, space.ship.y, 1)
    game:step()
  end

  it("turns on the spot, by keys or by a stick", function()
    hold("key:right", 30)
    assert.near(-math.pi / 2 + 2.1, ship.angle, 1e-6)
    game:move_axis("pad:leftx", -1)
    game:step(30)
    assert.near(-math.pi / 2, ship.angle, 1e-6)
    assert.same({ 480, 270 }, { ship.x, ship.y })
  end)

  it("thrusts where it points, and coasts on the same way when it turns", function()
    hold("thrust", 30)
    local speed, y = -ship.vy, ship.y
    assert.is_true(speed > 150)
    hold("right", 20)
    assert.near(480, ship.x, 1e-6)
    assert.is_true(ship.y < y - 40)
    assert.is_true(-ship.vy < speed and -ship.vy > 0.8 * speed)
  end)

  it("wraps at every edge", function()
    for _, case in ipairs {
      { 959, 9, 1, 0, 4, 9 },
      { 1, 9, -1, 0, 956, 9 },
      { 9, 539, 0, 1, 9, 4 },
      { 9, 1, 0, -1, 9, 536 },
    } do
      local x, y, way_x, way_y, expected_x, expected_y = table.unpack(case)
      ship:teleport(x, y)
      ship.vx, ship.vy = 60 * way_x, 60 * way_y
      game:step(5)
      assert.near(expected_x, ship.x, 0.2)
      assert.near(expected_y, ship.y, 0.2)
    end
  end)

  it("limits the rate and the range of shots", function()
    hold("fire", 30)
    assert.equal(3, space:get_count(flyers.Shot))
    game:step(60)
    assert.equal(0, space:get_count(flyers.Shot))
  end)

  for size, points in ipairs { 100, 50, 20 } do
    it(("gives %d points for a rock of size %d, which splits if it can"):format(points, size), function()
      local rock = place_rock(480, 120, size)
      game:tap "fire"
      game:step(20)
      assert.is_true(rock:is_removed())
      assert.equal(points, space.score)
      assert.equal(0, space:get_count(flyers.Shot))
      local pieces = space:get_objects(flyers.Rock)
      assert.equal(size > 1 and 2 or 0, #pieces)
      for _, piece in ipairs(pieces) do
        assert.equal(size - 1, piece.size)
      end
    end)
  end

  it("sends a larger wave after the last rock", function()
    place_rock(480, 200, 1)
    game:tap "fire"
    game:step(100)
    assert.equal(2, space.wave)
    assert.equal(5, space:get_count(flyers.Rock))
  end)

  it("is shielded at first, and then can be hit across an edge", function()
    ship:teleport(5, 270)
    place_rock(955, 270, 1)
    game:step(140)
    assert.equal(3, space.lives)
    game:step(20)
    assert.equal(2, space.lives)
    game:step(100)
    assert.same({ 480, 270, false }, { space.ship.x, space.ship.y, space.ship:is_removed() })
  end)

  it("ends after three lives, and starts again with the best score kept", function()
    for lives = 2, 0, -1 do
      game:tap "restart"
      assert.equal(space, moth.scene.get_current())
      crash()
      assert.equal(lives, space.lives)
      game:step(100)
    end
    assert.equal(0, space:get_count(flyers.Ship))
    game:tap "restart"
    local fresh = moth.scene.get_current()
    assert.same({ 3, 0, 1, space.score }, { fresh.lives, fresh.score, fresh.wave, fresh.best })
    assert.is_true(fresh.best >= 300)
    assert.equal(4, fresh:get_count(flyers.Rock))
  end)

  it("draws the ship's canvas turned to its angle", function()
    local function is_bright(x, y)
      return game:capture():get(x, y) > 0.55
    end
    assert.same({ true, false }, { is_bright(479, 256), is_bright(493, 269) })
    ship.angle = 0
    game:step()
    assert.same({ false, true }, { is_bright(479, 256), is_bright(493, 269) })
  end)

  it("shows a rock that lies over a corner in all four corners", function()
    local before = game:capture()
    place_rock(0, 0, 3)
    local after = game:capture()
    for _, corner in ipairs { { 5, 5 }, { 954, 5 }, { 5, 534 }, { 954, 534 } } do
      assert.not_same({ before:get(table.unpack(corner)) }, { after:get(table.unpack(corner)) })
    end
  end)
end)
