-- The title screen, set at the first lantern. Its menu grows as lanterns are lit.
local Flier = require "objects.flier"
local Lantern = require "objects.lantern"
local Stage = require "scenes.stage"
local coats = require "coats"
local menu = require "menu"
local progress = require "progress"
local ui = require "ui"

local logo = moth.graphics.load_image "images/logo.png"

local Title = moth.scene.new_class(Stage)

local function get_coat_label()
  return "Wings: " .. coats.NAMES[progress.get_coat()]
end

local function change_coat(item)
  progress.change_coat()
  item.label = get_coat_label()
end

local function quit()
  moth.quit()
end

function Title:load()
  self:open "levels/title.tmx"
  local x, y = Stage.get_feet(self.map:get_object "lantern" --[[@as moth.MapObject]])
  self:spawn(Lantern, x, y):kindle()
  self:spawn(Flier, x, y - 26, 36, 0)
  self.viewport:look_at(0, self.height)

  local items, lit = {}, progress.get_lit()
  local open_levels = math.min(lit + 1, #progress.LEVELS)
  for number = 1, open_levels do
    local name, sparks = progress.LEVELS[number].name, progress.get_sparks(number)
    items[number] = {
      label = lit == 0 and "Begin" or sparks and ("%s (%d)"):format(name, sparks) or name,
      choose = function()
        self:leave("scenes.level", number)
      end,
    }
  end
  if lit > 0 then
    table.insert(items, { label = get_coat_label(), choose = change_coat })
  end
  table.insert(items, { label = "Quit", choose = quit })
  self.menu = menu.new(items, open_levels)
end

function Title:update(dt)
  Stage.update(self, dt)
  if not self.is_fading then
    self.menu:update()
  end
end

function Title:draw_screen()
  moth.graphics.draw(logo, 126, 21 + math.sin(moth.clock.get_time() * 1.5) * 4, 0, 3)
  ui.text("and the three lanterns", 330, 201, "center")
  self.menu:draw(330, 312 - #self.menu.items * 12)
  ui.text("Arrows or stick: move    Space or A: jump    Esc or Start: pause", 480, 501, "center", ui.MIST, 0.8)
  Stage.draw_screen(self)
end

return Title
