-- Text and boxes in the game's style.
local graphics = moth.graphics

local ui = {
  CREAM = { 0.96, 0.91, 0.8 },
  GOLD = { 1, 0.83, 0.37 },
  MIST = { 0.62, 0.72, 0.85 },
}

local font = graphics.load_font("images/wick.ttf", 30)
local STYLES = {
  left = { font = font },
  center = { font = font, width = 960, align = "center" },
  heading = { font = graphics.load_font("images/wick.ttf", 60), width = 960, align = "center" },
}

---Draws text over its shadow.
---@param text string
---@param x number Its middle, or its left edge in the style "left".
---@param y number
---@param style "left"|"center"|"heading"
---@param color? number[]
---@param alpha? number
function ui.text(text, x, y, style, color, alpha)
  local options = STYLES[style]
  x, color = x - (options.width or 0) / 2, color or ui.CREAM
  graphics.set_color(0.04, 0.04, 0.11, alpha)
  graphics.text(text, x, y + 3, options)
  graphics.text(text, x + 3, y + 3, options)
  graphics.set_color(color[1], color[2], color[3], alpha)
  graphics.text(text, x, y, options)
  graphics.set_color(1, 1, 1)
end

---@param alpha number
function ui.shade(x, y, width, height, alpha)
  graphics.set_color(0.04, 0.04, 0.11, alpha)
  graphics.rectangle("fill", x, y, width, height)
  graphics.set_color(1, 1, 1)
end

---Draws text in a dark box that hangs from x, y.
---@param text string
---@param x number
---@param y number
---@param alpha number
function ui.bubble(text, x, y, alpha)
  local width, height = font:measure(text)
  x = math.max(width / 2 + 24, math.min(936 - width / 2, x)) // 1
  ui.shade(x - width // 2 - 15, y, width + 27, height + 18, 0.75 * alpha)
  ui.text(text, x, y + 9, "center", ui.CREAM, alpha)
end

return ui
