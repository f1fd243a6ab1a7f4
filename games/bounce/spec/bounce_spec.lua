local test = require "moth.test"

describe("bounce", function()
  local game, moth, room

  local function start()
    game = test.start()
    moth = game:require "moth"
    room = moth.scene.get_current()
  end
  before_each(start)

  local function get_positions()
    return { room.pixel.x, room.pixel.y, room.ball.x, room.ball.y, room.gems:get_position(room.gem_ids[1]) }
  end

  -- Runs as many ticks as the real loop would in `seconds` on the wall, at this many frames a second.
  local function play(seconds, fps)
    local pacer = moth.clock.new_pacer { tick_rate = 60 }
    for frame = 1, seconds * fps do
      game:step((pacer:advance(1 / fps, moth.clock.get_speed())))
      if frame % fps == 0 then
        game:capture()
      end
    end
  end

  it("bounces the pixel and the ball off all four edges", function()
    for thing, radius in pairs { [room.pixel] = 0, [room.ball] = 36 } do
      local left, top, right, bottom = math.huge, math.huge, 0, 0
      for _ = 1, 1200 do
        game:step()
        left, right = math.min(left, thing.x - radius), math.max(right, thing.x + radius)
        top, bottom = math.min(top, thing.y - radius), math.max(bottom, thing.y + radius)
      end
      for _, gap in ipairs { left, top, 960 - right, 540 - bottom } do
        assert.is_true(gap >= 0 and gap < 4, "a gap of " .. gap)
      end
    end
  end)

  it("keeps every gem on the screen", function()
    game:step(1200)
    for _, id in ipairs(room.gem_ids) do
      local x, y = room.gems:get_position(id)
      assert.is_true(x >= 0 and x <= 960 and y >= 0 and y <= 540)
    end
  end)

  it("changes the count from the keys or a pad, within its limits", function()
    assert.equal(100, room.gems:get_count())
    game:tap "key:up"
    assert.equal(1000, room.gems:get_count())
    for _, count in ipairs { 100, 10, 0, 0 } do
      game:tap "pad:dpdown"
      assert.equal(count, room.gems:get_count())
    end
  end)

  it("moves just as far in three seconds under every frame cap", function()
    game:step(5 + 180)
    local expected = get_positions()
    for presses, cap in ipairs { 144, 60, 30, 20, 10 } do
      start()
      for _ = 1, presses do
        game:tap "lower_cap"
      end
      game:step(5 - presses)
      assert.equal(cap, moth.window.get_max_fps())
      play(3, cap)
      for i, position in ipairs(get_positions()) do
        assert.near(expected[i], position, 4.01) -- a frame can end up to a tick short
      end
      assert.near(3 * 300, room.ball.distance - 5 * 5, 5.01)
    end
  end)

  it("moves twice as far at twice the game speed, and half as far at half", function()
    for action, factor in pairs { faster = 2, slower = 0.5 } do
      start()
      game:tap(action)
      local x = room.pixel.x
      play(2, 60)
      assert.near(2 * 120 * factor, room.pixel.x - x, 2.01)
    end
  end)

  it("draws one white pixel, and the ball where it is", function()
    game:tap "fewer"
    game:tap "fewer"
    game:step(28)
    local frame, x, y = game:capture(), room.pixel.x, room.pixel.y
    assert.same({ 1, 1, 1, 1 }, { frame:get(x, y) })
    for _, step in ipairs { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
      assert.is_true(frame:get(x + step[1], y + step[2]) < 0.7)
    end
    local ball = moth.graphics.load_pixels "art/ball.png"
    assert.same({ ball:get(18, 10) }, { frame:get(room.ball.x + 1, room.ball.y - 15) })
  end)
end)
