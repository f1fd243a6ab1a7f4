local test = require "moth.test"

describe("scroller", function()
  local game, moth, reef, sea, submarine

  before_each(function()
    game = test.start()
    moth, reef = game:require "moth", game:require "reef"
    sea = moth.scene.get_current()
    submarine = sea.target
  end)

  local function hold(name, ticks)
    game:press(name)
    game:step(ticks)
    game:release(name)
  end

  it("has a world of more than twice the screen's size", function()
    local _, _, width, height = sea.viewport:get_visible()
    assert.is_true(reef.WIDTH > 2 * width and reef.HEIGHT > 2 * height)
  end)

  it("keeps the submarine near the centre in open water", function()
    submarine:teleport(400, 140)
    game:step(120)
    game:move_axis("pad:leftx", 1)
    game:step(60)
    game:move_axis("pad:leftx", 0)
    game:step(180)
    assert.is_true(submarine.x > 550)
    assert.near(480, sea.viewport:to_screen(submarine.x, submarine.y), 49)
  end)

  for direction, start in pairs { left = { 400, 80 }, right = { 1040, 80 }, up = { 688, 300 }, down = { 1072, 540 } } do
    it("stops the viewport at the edge going " .. direction .. ", and the submarine leaves the centre", function()
      submarine:teleport(table.unpack(start))
      game:press(direction)
      local gaps
      for _ = 1, 240 do
        game:step()
        local x, y, width, height = sea.viewport:get_visible()
        gaps = { left = x, up = y, right = reef.WIDTH - x - width, down = reef.HEIGHT - y - height }
        assert.is_true(math.min(gaps.left, gaps.up, gaps.right, gaps.down) >= 0)
      end
      assert.near(0, gaps[direction], 1e-3)
      local x, y = sea.viewport:to_screen(submarine.x, submarine.y)
      local margin = ({ left = x, up = y, right = 960 - x, down = 540 - y })[direction]
      assert.is_true(margin > 0 and margin < 100, "a margin of " .. margin)
    end)
  end

  it("is stopped by rock", function()
    submarine:teleport(400, 100)
    hold("down", 120)
    assert.near(8 * reef.CELL, submarine.y + 9, 1e-6)
  end)

  it("collects each pearl once, and starts again after the last", function()
    for count, pearl in ipairs(sea.pearls) do
      game:tap "restart"
      submarine:teleport(pearl.x, pearl.y - 24)
      hold("down", 30)
      assert.equal(count, sea.found)
    end
    game:tap "restart"
    assert.equal(0, moth.scene.get_current().found)
  end)

  it("shows the submarine on the minimap", function()
    for _, place in ipairs { { 200, 400 }, { 1200, 120 } } do
      submarine:teleport(table.unpack(place))
      local r, g, b = game:capture():get(sea.map:to_screen(submarine.x, submarine.y))
      assert.is_true(r == 1 and g > 0.8 and b < 0.4)
    end
  end)

  it("scrolls the water at a fifth of the world's speed", function()
    local function get_top_row(view_x, first_column)
      sea.viewport:look_at(view_x, 0)
      local frame, row = game:capture(), {}
      for i = 1, 300 do
        row[i] = select(2, frame:get(first_column + i, 4))
      end
      return row
    end
    assert.same(get_top_row(600, 40), get_top_row(700, 0))
    assert.not_same(get_top_row(600, 200), get_top_row(700, 0))
  end)

  -- Fonts differ from system to system, so the text is hidden. After changing the look on purpose, run
  -- `moth test --update-goldens`.
  it("looks as it should", function()
    game:tap "hide"
    sea.viewport:look_at(720, 300)
    assert.matches_golden(game:capture(), "spec/reef.png", { share = 0.001 })
  end)
end)
