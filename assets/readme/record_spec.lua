-- Run by `record`. The strip along the bottom stands for an editor; the edit and the reload are real.
local test = require "moth.test"

local LINE, BEFORE, AFTER = "local JUMP_HEIGHT = ", "58", "96"

it("records an edit to the running platformer", function()
  local game = test.start(".", { reload = true })
  local graphics, bot = moth.graphics, require("spec.bot").new(game)
  local font = { font = graphics.load_font(nil, 27) }
  local typed, note, frames = BEFORE, "", 0

  function moth.draw()
    graphics.set_depth(1e9)
    graphics.set_color(0.06, 0.06, 0.11)
    graphics.rectangle("fill", 0, 480, 960, 60)
    for _, part in ipairs {
      { 24, "hero.lua", 0.6, 0.6, 0.7 },
      { 180, LINE .. typed, 1, 1, 1 },
      { 600, note, 0.5, 1, 0.6 },
    } do
      graphics.set_color(table.unpack(part, 3))
      graphics.text(part[2], part[1], 494, font)
    end
  end

  local function film(count)
    for _ = 1, count do
      game:step(4)
      frames = frames + 1
      assert(io.open(("../frame-%03d.png"):format(frames), "wb")):write(game:capture():encode()):close()
    end
  end

  local function jump(count)
    game:press "jump"
    film(count)
    game:release "jump"
    film(count + 2)
  end

  for _ = 1, 330 do
    bot:think()
    game:step()
  end
  for _, action in ipairs { "left", "right", "jump" } do
    bot:hold(action, false)
  end
  game:step(150)
  jump(6)
  for _, text in ipairs { "5|", "|", "9|", AFTER .. "|" } do
    typed = text
    film(3)
  end
  local source, count = moth.files.load("objects/hero.lua"):gsub(LINE .. BEFORE, LINE .. AFTER)
  moth.files.save("objects/hero.lua", source)
  assert.same({ 1, true }, { count, (moth.reload.apply()) })
  typed, note = AFTER, "saved, and running"
  film(3)
  jump(8)
  jump(8)
end)
