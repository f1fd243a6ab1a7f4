-- A list of choices, worked with the keys or a pad.
local sound = require "sound"
local ui = require "ui"

local LINE_HEIGHT = 39

local menu = {}

---@class wick.Menu
---@field items { label: string, choose: fun(item: table) }[]
---@field index integer
local Menu = {}
Menu.__index = Menu

---@param items { label: string, choose: fun(item: table) }[]
---@param index? integer
---@return wick.Menu
function menu.new(items, index)
  return setmetatable({ items = items, index = index or 1 }, Menu)
end

function Menu:update()
  local step = moth.input.was_pressed "down" and 1 or moth.input.was_pressed "up" and -1
  if step then
    self.index = (self.index + step - 1) % #self.items + 1
    sound.play "select"
  elseif moth.input.was_pressed "confirm" then
    local item = self.items[self.index]
    sound.play "confirm"
    item:choose()
  end
end

---@param x number Its middle.
---@param y number
function Menu:draw(x, y)
  for i, item in ipairs(self.items) do
    local top, is_chosen = y + (i - 1) * LINE_HEIGHT, i == self.index
    if is_chosen then
      ui.shade(x - 180, top - 3, 360, LINE_HEIGHT - 3, 0.6)
    end
    ui.text(item.label, x, top, "center", is_chosen and ui.GOLD or ui.MIST)
  end
end

return menu
