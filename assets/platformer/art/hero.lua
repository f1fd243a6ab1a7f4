-- Wick, the moth: typed parts and a pair of drawn wings, posed for each frame. The feet stand at (16, 31).
local aseprite = require "art.aseprite"
local palette = require "common.palette"
local picture = require "common.picture"

local bark, ember, plum = palette.bark, palette.ember, palette.plum
local LEGEND = {
  W = palette.white,
  c = palette.cream,
  d = bark[6],
  D = bark[5],
  b = bark[4],
  B = bark[3],
  k = palette.ink,
  n = palette.night[5],
  r = ember[3],
  R = ember[2],
  o = ember[4],
  y = ember[5],
}

local HEAD = picture.parse(
  [[
  ...ccWWWc...
  .cccWWWWWWc.
  .ccWWWWWWWWc
  dcccWWWWWWWc
  cccccccccccc
  dccccccccccc
  .dcccccccccc
  ddddccccccd.
  ..Dddddddd..]],
  LEGEND
)
local EYES = {
  open = picture.parse(".Wk...Wk .kk...kk .kn...kn o.......", LEGEND),
  shut = picture.parse("........ ........ .kk...kk o.......", LEGEND),
  glad = picture.parse("..k...k. .k.k.k.k ........ o...R...", LEGEND),
  hurt = picture.parse(".k.....k ..k...k. .k.....k ....k...", LEGEND),
}
local BODY = picture.parse(
  [[
  RrrrrrrR
  .RRRrrR.
  .Ddcccd.
  DDddccd.
  .bDDddD.]],
  LEGEND
)
local FOOT = picture.parse("b. DD", LEGEND)
local FEELERS = {
  up = picture.parse("yy..... oyy.... .oyy... ..oo... ...o... ...o...", LEGEND),
  leaning = picture.parse("....... yyy.... ooyy... ..oo... ...o... ...o...", LEGEND),
  swept = picture.parse("....... yyy.... .oyy... ...oo.. ....o.. ....o..", LEGEND),
}

---A teardrop from the shoulder, with a pale rim and a spot near its tip.
local function draw_wing(frame, x, y, angle, length, width, shade)
  local cos, sin = math.cos(angle), math.sin(angle)
  frame:fill(function(column, row)
    local dx, dy = column + 0.5 - x, row + 0.5 - y
    local along, across = (dx * cos + dy * sin) / length, dy * cos - dx * sin
    if along < 0 or along > 1 or math.abs(across) > width * math.sin(along ^ 1.45 * math.pi) ^ 0.55 + 0.3 then
      return nil
    elseif shade == 0 and ((along - 0.62) * length) ^ 2 + across ^ 2 < 1.7 then
      return ember[6]
    end
    return plum[(along > 0.84 and 6 or along > 0.42 and 5 or 4) - shade]
  end)
end

---`wing` is the wings' angle above straight back; `feet` holds x, y for each foot.
local function pose(p)
  local frame, bob, lean, feet = picture.new(32, 32), p.bob or 0, p.lean or 0, p.feet or { -3, 0, 1, 0 }
  local x, y, angle, length = 14 + lean / 2, 24 + bob, math.pi + p.wing, p.span or 11
  draw_wing(frame, x, y + 1, angle - 0.75, length * 0.68, 2.4, 1)
  draw_wing(frame, x, y, angle, length, 3.4, 0)
  frame:stamp(FOOT, 16 + feet[1], 29 + feet[2]):stamp(FOOT, 16 + feet[3], 29 + feet[4])
  frame:stamp(BODY, 12, 24 + bob)
  local head = picture.new(32, 32):stamp(HEAD, 11 + lean, 15 + bob):stamp(EYES[p.eyes or "open"], 14 + lean, 18 + bob)
  local feeler = FEELERS[p.feelers or "up"]
  head:stamp(feeler, (p.feelers == "swept" and 10 or 11) + lean, 9 + bob)
  if p.feelers == "swept" then
    head:stamp(FEELERS.up, 16 + lean, 9 + bob)
  else
    head:stamp(feeler:mirrored(), 16 + lean, 9 + bob)
  end
  frame = frame:map(function(color, column, row) -- the head's shadow parts it from the wings
    return head:get(column + 1, row) and row < 24 + bob and plum[3] or color
  end)
  return frame:stamp(head, 0, 0):outlined()
end

local STRIDE = {
  { -5, -1, 3, -1 },
  { -3, -2, 1, 0 },
  { 0, -1, -2, 0 },
  { 3, -1, -5, -1 },
  { 1, 0, -3, -2 },
  { -2, 0, 0, -1 },
}

local clips = {
  aseprite.new_clip("idle", 170, 12, function(i)
    local is_low = i % 6 >= 3
    return pose {
      bob = is_low and 1 or 0,
      wing = is_low and 0.2 or 0.35,
      feelers = (i + 5) % 6 >= 3 and "leaning" or "up",
      eyes = i == 10 and "shut" or "open",
    }
  end),
  aseprite.new_clip("run", 70, 6, function(i)
    local step = i % 3 + 1
    local bob, wing = ({ -1, 0, 0 })[step], ({ 0.15, 0.5, 0.35 })[step]
    return pose { bob = bob, lean = 1, wing = wing, feet = STRIDE[i + 1], feelers = "swept" }
  end),
  { name = "jump", milliseconds = 100, pose { bob = -1, wing = -0.2, feet = { -4, 0, 2, -2 }, feelers = "swept" } },
  aseprite.new_clip("fall", 90, 2, function(i)
    return pose { bob = -1, wing = 0.75 + i * 0.15, span = 12, feet = { -4, -1, 2, -i } }
  end),
  aseprite.new_clip("glide", 45, 4, function(i, phase)
    local wing = 0.45 + 0.55 * math.cos(phase)
    return pose { bob = -1 - i // 2, lean = 1, wing = wing, span = 13, feet = { -5, -2, -1, -1 }, feelers = "swept" }
  end),
  aseprite.new_clip("hurt", 80, 2, function(i)
    return pose { lean = -1, wing = 0.8 - i * 0.9, feet = { 0, -1, 4, -2 }, eyes = "hurt", feelers = "leaning" }
  end),
  aseprite.new_clip("cheer", 80, 6, function(_, phase)
    local hop = math.floor(-2 - 2 * math.sin(phase) + 0.5)
    return pose { bob = hop, wing = 0.4 + 0.5 * math.cos(phase), span = 13, feet = { -4, hop, 2, hop }, eyes = "glad" }
  end),
}
aseprite.save("hero", clips)

-- For the palette-swap shader: the top row holds the wings' colours as drawn, and each row below replaces them.
local moss, aqua = palette.moss, palette.aqua
local COATS = {
  { plum[3], plum[4], plum[5], plum[6] },
  { moss[3], moss[4], moss[5], moss[6] },
  { aqua[2], aqua[3], aqua[4], aqua[5] },
  { ember[2], ember[3], ember[4], ember[5] },
}
local coats = picture.new(4, #COATS):fill(function(x, y)
  return COATS[y + 1][x + 1]
end)
coats:save "games/platformer/images/coats.png"

return clips[1][1]
