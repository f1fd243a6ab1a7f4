local menu = require "menu"
local ui = require "ui"

local Pause = moth.scene.new_class()
Pause.overlay = true

local function switch_to(name, value)
  return function()
    moth.scene.switch(require(name), value)
  end
end

function Pause:load(level)
  self.menu = menu.new {
    {
      label = "Carry on",
      choose = function()
        moth.scene.pop()
      end,
    },
    { label = "Start the level again", choose = switch_to("scenes.level", level.number) },
    {
      label = "Full screen",
      choose = function()
        moth.window.set_fullscreen(not moth.window.is_fullscreen())
      end,
    },
    { label = "Back to the title", choose = switch_to "scenes.title" },
  }
  moth.audio.set_volume("music", 0.3, 0.2)
end

function Pause:on_remove()
  moth.audio.set_volume("music", 1, 0.2)
end

function Pause:update()
  if moth.input.was_pressed "pause" then
    moth.scene.pop()
  else
    self.menu:update()
  end
end

function Pause:draw_screen()
  ui.shade(0, 0, 960, 540, 0.65)
  ui.text("Paused", 480, 141, "heading")
  self.menu:draw(480, 240)
end

return Pause
