-- A button, centred on its position. It acts when it is let go, so that a click can be taken back by moving away.
local art = require "art"

local graphics, input = moth.graphics, moth.input

local WIDTH, HEIGHT = 320, 48
local LABEL = { font = graphics.load_font(nil, 22), align = "center" }

local Button = moth.object.new_class()

---@param label string
---@param action fun(button: table)
function Button:load(label, action)
  self.label, self.action = label, action
end

function Button:update()
  local x, y = input.get_mouse()
  self.is_hovered = math.abs(x - self.x) < WIDTH / 2 and math.abs(y - self.y) < HEIGHT / 2
  if input.was_pressed "mouse:left" then
    self.is_held = self.is_hovered
  end
  if self.is_held and input.was_released "mouse:left" then
    self.is_held = false
    if self.is_hovered then
      self:action()
    end
  end
end

function Button:draw(x, y)
  y = y + (self.is_held and 2 or 0)
  graphics.set_color(0.13, 0.16, 0.3)
  graphics.rectangle("fill", x - WIDTH / 2, y - HEIGHT / 2, WIDTH, HEIGHT, 12)
  graphics.set_color(0.8, 0.84, 1)
  if self.is_hovered then
    graphics.set_color(table.unpack(art.WARM))
    graphics.set_line_width(2)
    graphics.rectangle("line", x - WIDTH / 2, y - HEIGHT / 2, WIDTH, HEIGHT, 12)
  end
  graphics.text(self.label, x, y - LABEL.font:get_line_height() // 2, LABEL)
end

return Button
