-- Shows its text while the hero is near.
local ui = require "ui"

local READING_DISTANCE = 44

local Sign = moth.object.new_class()
Sign.image, Sign.origin_x, Sign.origin_y = moth.graphics.load_image "images/sign.png", 9, 13

function Sign:load(placed)
  self.text, self.shown = placed.properties.text or "", 0
end

function Sign:update(dt)
  local hero = self.scene.hero
  local is_near = math.abs(hero.x - self.x) < READING_DISTANCE and math.abs(hero.y - self.y) < READING_DISTANCE
  self.shown = math.max(0, math.min(1, self.shown + (is_near and 6 or -3) * dt))
end

function Sign:draw_text()
  if self.shown > 0 then
    local x, y = self.scene.viewport:to_screen(self.x, self.y + 12)
    ui.bubble(self.text, x, y // 1, self.shown)
  end
end

return Sign
