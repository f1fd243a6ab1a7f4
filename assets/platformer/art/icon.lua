-- The runtime's own icon: a moth against the night.
local palette = require "common.palette"
local picture = require "common.picture"

local bark, ember, night, plum = palette.bark, palette.ember, palette.night, palette.plum

local function draw_wing(half, outline, spot_x, spot_y, spot_size, shade)
  local shape = picture.new(64, 64):polygon(outline, palette.white)
  local wing = shape:map(function(_, x, y)
    local is_rim = not (shape:get(x - 2, y) and shape:get(x - 1, y + 2)) and x < 26
    return plum[is_rim and 6 or (x - 31) ^ 2 + (y - 30) ^ 2 < 120 and 4 - shade or 5 - shade]
  end)
  wing:ellipse(spot_x, spot_y, spot_size + 1.2, spot_size + 1.2, plum[2])
  half:stamp(wing:ball(spot_x, spot_y, spot_size, spot_size, { ember[4], ember[5], ember[6] }):outlined(), 0, 0)
end

local half = picture.new(64, 64)
draw_wing(half, { 31, 32, 14, 35, 10, 43, 12, 50, 18, 54, 25, 51, 31, 42 }, 19, 45, 2.2, 1)
draw_wing(half, { 31, 26, 22, 18, 12, 14, 4, 14, 2, 18, 4, 28, 10, 37, 20, 37, 31, 34 }, 14, 25, 3.4, 0)
local feeler = picture.parse(
  "yyy..... yyyyy... oyyyyy.. .ooyyyy. ...ooyy. .....oyy ......oy .......o .......o",
  { y = ember[5], o = ember[4] }
)
half:stamp(picture.new(10, 11):stamp(feeler, 1, 1):outlined(), 20, 7)

local fur = { bark[5], bark[6], palette.cream, palette.white }
local body = picture.new(64, 64):ball(32, 40, 4, 11, fur)
body:rectangle(29, 38, 6, 1, bark[4]):rectangle(29, 42, 6, 1, bark[4]):rectangle(30, 46, 4, 1, bark[4])
body:ball(32, 29, 6, 6, fur):ball(32, 21, 5, 4.5, fur)
body:rectangle(28, 20, 2, 3, palette.ink):rectangle(34, 20, 2, 3, palette.ink)

local icon = picture.new(64, 64):ellipse(32, 32, 31, 31, night[3]):ellipse(32, 32, 28, 28, night[4])
icon:stamp(half, 0, 0):stamp(half:mirrored(), 0, 0):stamp(body:outlined(), 0, 0):save "assets/icon.png"
