-- Faults of other engines. Each runs in all eight orientations, near the origin and far from it.
local sandbox = require "spec.support.sandbox"

local collision

-- A world seen through a mirror, a transposition and a shift, so that one case covers every direction.
local function new_frame(turn, origin)
  local flip_x, flip_y, swaps = turn & 1 == 0 and 1 or -1, turn & 2 == 0 and 1 or -1, turn & 4 ~= 0
  local frame = { world = collision.new_world(), slack = 1e-9 + math.abs(origin) * 1e-14 }

  local function order(a, b)
    if swaps then
      return b, a
    end
    return a, b
  end

  function frame.add(x, y, width, height, options)
    x, y = order(flip_x > 0 and x or -x - width, flip_y > 0 and y or -y - height)
    width, height = order(width, height)
    return frame.world:add(x + origin, y + origin, width, height, options)
  end

  function frame.move(body, dx, dy, response)
    dx, dy = order(dx * flip_x, dy * flip_y)
    local x, y, count = body:move(dx, dy, response)
    local width, height = order(select(3, body:get_box()))
    x, y = order(x - origin, y - origin)
    return flip_x > 0 and x or -x - width, flip_y > 0 and y or -y - height, count
  end

  return frame
end

local function case(name, body)
  it(name, function()
    for _, origin in ipairs { 0, 0.1, -12345.678, 1e6 + 0.3, -1e9 } do
      for turn = 0, 7 do
        body(new_frame(turn, origin))
      end
    end
  end)
end

describe("collision cases", function()
  setup(function()
    collision = sandbox.start().collision
  end)

  case("a body of any height slides over the seams of a floor", function(frame)
    for i = 0, 2 do
      frame.add(i * 16, 100, 16, 16)
    end
    for _, height in ipairs { 10.1, 0.3, 1 / 3, 7.7, 16, 19.999 } do
      local body <close> = frame.add(0, 80, 10, height)
      local x, y = frame.move(body, 0, 50)
      for _ = 1, 10 do
        x, y = frame.move(body, 2, 0.5)
      end
      assert.near(20, x, frame.slack)
      assert.near(100 - height, y, frame.slack)
    end
  end)

  case("a body that lands exactly on a seam slides on", function(frame)
    frame.add(16, 100, 16, 16)
    frame.add(0, 100, 16, 16)
    local x, y = frame.move(frame.add(0, 84, 10, 10), 12, 12)
    assert.near(12, x, frame.slack)
    assert.near(90, y, frame.slack)
  end)

  case("a body passes along a corridor of tiles that is exactly its height", function(frame)
    for i = 0, 9 do
      frame.add(i * 0.7, 0.1, 0.7, 0.2)
      frame.add(i * 0.7, 0.3 + 10.1, 0.7, 0.7)
    end
    assert.near(5, frame.move(frame.add(-3, 0.3, 2, 10.1), 8, 0), frame.slack)
  end)

  case("a body just inside a floor moves along it", function(frame)
    frame.add(-500, 16, 1000, 16)
    local x, y = frame.move(frame.add(0, 0.001, 16, 16), 2, 0)
    assert.near(2, x, frame.slack)
    assert.near(0, y, 0.001)
  end)

  case("a body sunk in a floor of tiles neither snags nor falls through", function(frame)
    for i = -1, 4 do
      frame.add(i * 16, 16, 16, 16)
    end
    for _, depth in ipairs { 0.001, 0.5, 5 } do
      local body <close> = frame.add(0.25, depth, 16, 16)
      local x, y = frame.move(body, 40, 3)
      assert.near(40.25, x, frame.slack)
      assert.near(0, y, frame.slack)
    end
  end)

  case("a body inside another is not flung out, and can leave", function(frame)
    frame.add(0, 0, 64, 16)
    local x, y = frame.move(frame.add(20, 0, 16, 16, { kind = "sensor" }), -1, 0)
    assert.is_true(math.abs(x - 20) + math.abs(y) <= 17 + frame.slack)
    for _, way in ipairs { { 100, 0 }, { -100, 0 }, { 0, 100 }, { 0, -100 } } do
      x, y = frame.move(frame.add(20, 0, 16, 16, { kind = "sensor" }), way[1], way[2])
      assert.near(20 + way[1], x, frame.slack)
      assert.near(way[2], y, frame.slack)
    end
    assert.near(-13, select(2, frame.move(frame.add(20, -12, 16, 16), 0, -1)), frame.slack)
  end)

  case("a body leaves a corner that it touches with no contact", function(frame)
    frame.add(16, 0, 16, 16)
    local x, y, count = frame.move(frame.add(0, 16, 16, 16), -1, -1)
    assert.near(-1, x, frame.slack)
    assert.near(15, y, frame.slack)
    assert.equal(0, count)
  end)

  case("a body aimed exactly at a corner does not enter it", function(frame)
    frame.add(20, 20, 100, 100)
    local x, y, count = frame.move(frame.add(0, 0, 10, 10), 30, 30)
    assert.near(10, math.min(x, y), frame.slack)
    assert.near(30, math.max(x, y), frame.slack)
    assert.equal(1, count)
  end)

  case("a sensor does not change where a slide ends", function(frame)
    frame.add(-50, 48, 300, 8)
    frame.add(70, 44, 4, 4)
    for contacts = 2, 3 do
      local body <close> = frame.add(0, 0, 8, 8)
      local x, y, count = frame.move(body, 100, 400)
      assert.near(62, x, frame.slack)
      assert.near(40, y, frame.slack)
      assert.equal(contacts, count)
      frame.add(50, 40, 8, 8, { kind = "sensor" })
    end
  end)

  case("a ball bounces many times in one move", function(frame)
    frame.add(-10, -50, 10, 100)
    frame.add(20, -50, 10, 100)
    local x, _, count = frame.move(frame.add(10, 0, 2, 2), 60, 0, "bounce")
    assert.near(2, x, frame.slack)
    assert.equal(3, count)
  end)

  case("a ball with no room to bounce slides", function(frame)
    frame.add(-10, -50, 10, 100)
    frame.add(2, -50, 10, 100)
    local x, y = frame.move(frame.add(0, 0, 2, 2), 5, 7, "bounce")
    assert.near(0, x, frame.slack)
    assert.near(7, y, frame.slack)
  end)

  case("simultaneous contacts come oldest first", function(frame)
    for index, x in ipairs { 32, 0, 48, 16 } do
      frame.add(x, 100, 16, index * 20, { owner = index })
    end
    local body = frame.add(4, 0, 56, 10)
    assert.equal(4, select(3, frame.move(body, 0, 200)))
    for index = 1, 4 do
      assert.equal(index, body:get_contact(index):get_owner())
    end
  end)

  case("a move of 1e12 stops at a thin wall, near or far", function(frame)
    for _, distance in ipairs { 5e11, 100 } do
      frame.add(distance, -1e12, 0.01, 2e12)
      local x = frame.move(frame.add(0, 0, 8, 8, { kind = "sensor" }), 1e12, 1e11, "stop")
      assert.near(distance - 8, x, frame.slack + distance * 1e-15)
    end
  end)

  case("a body 1e9 wide blocks and moves", function(frame)
    local wide = frame.add(-5e8, 100, 1e9, 16)
    assert.near(92, select(2, frame.move(frame.add(4e8, 0, 8, 8), 0, 500)), frame.slack)
    assert.near(100, select(2, frame.move(wide, 0, -50)), frame.slack)
    assert.near(150, select(2, frame.move(wide, 0, 50)), frame.slack)
  end)

  it("refuses a move that is not finite or leaves the world, and stays put", function()
    local body = collision.new_world():add(1, 2, 8, 8)
    for bad, cause in pairs { [math.huge] = "finite", [-math.huge] = "finite", [1e300] = "out of range" } do
      sandbox.fails(function()
        body:move(0, bad)
      end, "cases_spec.lua:", cause)
    end
    sandbox.fails(function()
      body:move(0 / 0, 0)
    end, "dx", "nan")
    assert.same({ 1, 2, 8, 8 }, { body:get_box() })
  end)

  it("ends an endless bounce inside its room", function()
    local world = collision.new_world()
    world:add(-10, -50, 10, 100)
    world:add(20, -50, 10, 100)
    local x, _, count = world:add(10, 0, 2, 2):move(1e12, 0, "bounce")
    assert.is_true(x >= 0 and x <= 18)
    assert.equal(256, count)
  end)
end)
