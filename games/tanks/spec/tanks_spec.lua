local test = require "moth.test"

-- The keys for each facing, clockwise from the right.
local KEYS = {
  { "right" },
  { "right", "down" },
  { "down" },
  { "down", "left" },
  { "left" },
  { "left", "up" },
  { "up" },
  { "up", "right" },
}

describe("tanks", function()
  local game, moth, battle, player, tanks, things

  before_each(function()
    game = test.start()
    moth, tanks, things = game:require "moth", game:require "tanks", game:require "things"
    battle = moth.scene.get_current()
    player = battle.player
  end)

  local function clear_field()
    for _, object in ipairs(battle:get_objects()) do
      if object ~= player then
        object:remove()
      end
    end
    player:teleport(200, 135)
  end

  local function hold(keys, ticks)
    for _, key in ipairs(keys) do
      game:press(key)
    end
    game:step(ticks)
    for _, key in ipairs(keys) do
      game:release(key)
    end
  end

  local function count_pixels(is_wanted)
    local frame, count = game:capture(), 0
    local x, y = game:require("field").project(player.x, player.y)
    for row = y - 50, y + 30 do
      for column = x - 40, x + 40 do
        count = count + (is_wanted(frame:get(column, row)) and 1 or 0)
      end
    end
    return count
  end

  local function is_teal(r, g, b)
    return g > r + 0.2 and b > r + 0.2
  end

  for facing, keys in ipairs(KEYS) do
    it("drives, idles, shoots and dies facing " .. table.concat(keys, " and "), function()
      clear_field()
      local angle = (facing - 1) * math.pi / 4
      local function expect(state)
        assert.equal(state, player.animator:get_state())
        assert.equal(
          player.clips[state].facings[facing][player.animator:get_frame_index()],
          player.animator:get_frame()
        )
      end
      hold(keys, 20)
      expect "moving"
      assert.near(200 + 25 * math.cos(angle), player.x, 1e-6)
      assert.near(135 + 25 * math.sin(angle), player.y, 1e-6)
      game:step()
      expect "idle"
      game:tap "fire"
      expect "shooting"
      local shell = battle:get_object(things.Shell)
      assert.near(angle, math.atan(shell.vy, shell.vx) % (2 * math.pi), 1e-6)
      game:step(20)
      expect "idle"
      for _ = 1, player.armour do
        player:hit(tanks.Enemy)
      end
      hold(KEYS[facing % 8 + 1], 10)
      expect "dying"
    end)
  end

  it("turns a stick into the nearest of the eight directions", function()
    game:move_axis("pad:leftx", 0.9)
    game:move_axis("pad:lefty", -0.6)
    game:step()
    assert.near(player.vx, -player.vy, 1e-6)
    assert.is_true(player.vx > 0)
  end)

  it("stops at a wall, slides along it, and stays on the field", function()
    clear_field()
    battle:spawn(things.Wall, 240, 135)
    hold({ "right" }, 60)
    assert.near(220, player.x, 1e-6)
    hold({ "right", "down" }, 10)
    assert.near(220, player.x, 1e-6)
    assert.is_true(player.y > 140)
    hold({ "right", "down" }, 400)
    assert.near(390, player.x, 1e-6)
    assert.near(260, player.y, 1e-6)
  end)

  it("breaks a crate with a shell, but not a wall or what is behind it", function()
    clear_field()
    local crate, wall = battle:spawn(things.Crate, 200, 100), battle:spawn(things.Wall, 200, 70)
    local sheltered = battle:spawn(things.Crate, 200, 40)
    hold({ "fire" }, 120)
    assert.same({ true, false, false }, { crate:is_removed(), wall:is_removed(), sheltered:is_removed() })
  end)

  it("scores each enemy once, clears its wreck and sends a larger wave", function()
    local enemies = battle:get_objects(tanks.Enemy)
    enemies[1]:teleport(player.x, player.y - 40)
    game:tap "fire"
    game:step(10)
    assert.is_true(enemies[1]:is_dying())
    for _, enemy in ipairs(enemies) do
      enemy:hit(player)
    end
    assert.equal(300, battle.score)
    game:step(185)
    assert.equal(2, battle.wave)
    assert.equal(4, battle:get_count(tanks.Enemy))
  end)

  it("loses to the enemy if left alone, and starts again", function()
    game:tap "restart"
    assert.equal(battle, moth.scene.get_current())
    game:step(60 * 240)
    assert.is_true(player:is_dying())
    game:tap "restart"
    assert.equal(0, moth.scene.get_current().player.damage)
  end)

  it("draws a distant tank smaller, and none of the colour key", function()
    clear_field()
    player:teleport(200, 20)
    local far = count_pixels(is_teal)
    player:teleport(200, 250)
    assert.is_true(far > 100 and count_pixels(is_teal) > 2 * far)
    assert.same({ 1, 0, 1, 1 }, { moth.graphics.load_pixels("art/tanks.pcx"):get(0, 0) })
    assert.equal(
      0,
      count_pixels(function(r, g, b)
        return r > 0.9 and g < 0.1 and b > 0.9
      end)
    )
  end)

  it("is hidden by a tree in front, but not by one behind", function()
    clear_field()
    local in_the_open = count_pixels(is_teal)
    local tree = battle:spawn(things.Tree, 200, 135 - 15)
    assert.equal(in_the_open, count_pixels(is_teal))
    tree:teleport(200, 135 + 15)
    assert.is_true(count_pixels(is_teal) < in_the_open / 2)
  end)
end)
