-- The title screen, and the menus that lie over a board.
local Board = require "board"
local Button = require "button"
local art = require "art"

local graphics, scene = moth.graphics, moth.scene

local WIDTH, HEIGHT = moth.window.get_size()
local SIZES = { 3, 5, 7, 9 }
local HEADING = { font = graphics.load_font(nil, 56), align = "center", origin_y = 32 }

local Menu = scene.new_class()

---@param heading string
function Menu:open(heading)
  self.heading, self.heading_scale = heading, 0
  self:tween(self, 0.4, { heading_scale = 1 }, { ease = "out_back" })
end

---@param label string
---@param action fun(button: table)
function Menu:add(label, action)
  self:spawn(Button, WIDTH / 2, 190 + 58 * self:get_count(Button), label, action)
end

function Menu:draw()
  graphics.set_color(art.NIGHT[1], art.NIGHT[2], art.NIGHT[3], self.overlay and 0.6 or 1)
  graphics.rectangle("fill", 0, 0, WIDTH, HEIGHT)
  graphics.set_color(1, 0.6, 0.2, 0.35)
  graphics.draw(art.glow, WIDTH / 2, 100, 0, 9, 3, art.SIZE / 2, art.SIZE / 2)
  graphics.set_color(table.unpack(art.WARM))
  HEADING.scale = self.heading_scale
  graphics.text(self.heading, WIDTH / 2, 100, HEADING)
end

local Title, Pause, Solved = scene.new_class(Menu), scene.new_class(Menu), scene.new_class(Menu)
Pause.overlay, Solved.overlay = true, true

---@return string
local function get_screen_label()
  return moth.window.is_fullscreen() and "Play in a window" or "Play in full screen"
end

function Title:load()
  self:open "Lamplighter"
  local records = moth.storage.load "records" or {}
  for _, size in ipairs(SIZES) do
    local record = records[size] and (", best %d"):format(records[size]) or ""
    self:add(("%d × %d%s"):format(size, size, record), function()
      scene.switch(Board, size)
    end)
  end
  self:add(get_screen_label(), function(button)
    moth.window.set_fullscreen(not moth.window.is_fullscreen())
    button.label = get_screen_label()
  end)
  self:add("Quit", function()
    moth.quit()
  end)
end

---@param size integer
function Menu:add_ways_out(size)
  self:add("New board", function()
    scene.switch(Board, size)
  end)
  self:add("Back to the title", function()
    scene.switch(Title)
  end)
end

---@param size integer
function Pause:load(size)
  self:open "Paused"
  self:add("Go on", function()
    scene.pop()
  end)
  self:add_ways_out(size)
end

function Pause.update()
  if moth.input.was_pressed "pause" then
    scene.pop()
  end
end

---@param size integer
---@param moves integer
function Solved:load(size, moves)
  self:open(("Lit in %d turns"):format(moves))
  self:add_ways_out(size)
end

return { Title = Title, Pause = Pause, Solved = Solved }
