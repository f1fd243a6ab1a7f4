-- What the hero gathers, lights and stands on, and the small pictures of the status line and the particles.
local aseprite = require "art.aseprite"
local noise = require "common.noise"
local palette = require "common.palette"
local picture = require "common.picture"

local FOLDER = "games/platformer/images/"
local aqua, bark, ember, moss = palette.aqua, palette.bark, palette.ember, palette.moss
local night, plum, stone = palette.night, palette.plum, palette.stone
local LEGEND = {
  W = palette.white,
  c = palette.cream,
  R = ember[2],
  r = ember[3],
  a = bark[2],
  B = bark[3],
  b = bark[4],
  D = bark[5],
  d = bark[6],
  s = stone[2],
  S = stone[3],
  l = stone[4],
  g = moss[4],
  G = moss[5],
}

local function draw_flame(frame, x, base, size, phase)
  for layer, color in ipairs { ember[3], ember[4], ember[5], ember[6] } do
    local radius = size * (1.2 - layer * 0.2)
    local y, height = base - size * (1 - layer * 0.06), radius * (2.5 + 0.3 * math.sin(phase * 2))
    for step = 0, 10 do
      local up = step / 10
      local sway, width = math.sin(phase - up * 3) * up * size * 0.35, radius * (1 - up) + 0.35
      frame:ellipse(x + sway, y - up * height * 0.85, width, width, color)
    end
  end
  return frame
end

local spark = aseprite.new_clip("burn", 90, 6, function(_, phase)
  return draw_flame(picture.new(12, 16), 6, 14, 3.1, phase):outlined(ember[1])
end)
aseprite.save("spark", { spark })

local LAMP = picture.parse(
  [[
  ..DDDDDDDb....
  .DbBBBBBBB....
  .DbB....S.....
  .DB....lSs....
  .Db..llSSSss..
  .Db.lSSSSSsss.
  .Db..S.....s..
  .Db..S.....s..
  .Db..S.....s..
  .Db..S.....s..
  .Db..S.....s..
  .bB..S.....s..
  .Db..lSSSSss..
  .Db....Sss....
  .Db...........
  .DB...........
  .Db...........
  .DbG..........
  .gGg..........
  Ggb...........
  .Db...........
  .Db...........
  .bB...........
  .DbG..........
  .gGg..........
  .Db...........
  lllSs.........
  lSSss.........]],
  LEGEND
)

local function draw_lamp(phase)
  local frame = picture.new(24, 32):rectangle(14, 9, 5, 6, phase and ember[4] or night[3])
  if phase then
    draw_flame(frame, 16.5, 15, 2.4, phase)
  else
    frame:line(15, 11, 17, 9, night[5]):rectangle(16, 13, 1, 2, stone[4])
  end
  return frame:stamp(LAMP, 8, 3):outlined()
end

local lamp_lit = aseprite.new_clip("lit", 110, 6, function(_, phase)
  return draw_lamp(phase)
end)
aseprite.save("lamp", { { name = "dark", milliseconds = 100, draw_lamp() }, lamp_lit })

local function draw_slab(frame, half_width, y, height, colors)
  frame:rectangle(24 - half_width, y, half_width * 2, height, function(x, row)
    local level = 3.1 - (x - 24) / half_width * 0.9 + (row == y and 1 or row == y + height - 1 and -1 or 0)
    return palette.pick(colors, level + (noise.at(x // 2, row, 5) - 0.5) * 0.5)
  end)
end

local function draw_lantern(phase)
  local frame = picture.new(48, 64)
  draw_slab(frame, 15, 58, 5, stone)
  draw_slab(frame, 11, 54, 4, stone)
  draw_slab(frame, 5, 44, 10, stone)
  frame:rectangle(19, 44, 10, 2, stone[1])
  draw_slab(frame, 13, 40, 4, stone)
  frame:rectangle(14, 20, 20, 20, function(x, y)
    local level = (phase and 5.2 or 3.6) - math.sqrt((x - 23.5) ^ 2 + (y - 32) ^ 2) / 6 + noise.dither(x, y) * 0.6
    return palette.pick(phase and ember or night, level)
  end)
  if phase then
    draw_flame(frame, 24, 39, 5.4, phase)
  else
    frame:line(17, 30, 24, 23, night[5]):line(17, 33, 27, 23, night[4]):rectangle(23, 35, 2, 4, stone[4])
  end
  frame:rectangle(20, 38, 8, 2, bark[phase and 5 or 3])
  frame:rectangle(13, 20, 2, 20, bark[5]):rectangle(33, 20, 2, 20, bark[3]):rectangle(13, 20, 22, 2, bark[2])
  for row = 0, 10 do -- a roof that sweeps out to its eaves
    local half_width = math.floor(3 + (row / 10) ^ 1.7 * 16)
    frame:rectangle(24 - half_width, 9 + row, half_width * 2, 1, function(x)
      local across = (x - 23.5) / half_width
      return palette.pick(aqua, row == 10 and 1 or 2.9 - across * 1.1 - (math.floor(across * 4 + 8) % 2) * 0.6)
    end)
  end
  frame:rectangle(4, 16, 2, 3, aqua[4]):rectangle(42, 16, 2, 3, aqua[2])
  frame:ball(24, 6, 3, 3.4, { ember[3], ember[4], ember[5], ember[6] })
  frame:ball(13, 59, 5, 2.4, { moss[3], moss[4], moss[5] }):ball(32, 55, 4, 1.8, { moss[3], moss[4], moss[5] })
  return frame:outlined()
end

local lantern_lit = aseprite.new_clip("lit", 90, 8, function(_, phase)
  return draw_lantern(phase)
end)
aseprite.save("lantern", { { name = "dark", milliseconds = 100, draw_lantern() }, lantern_lit })

local function draw_mushroom(stretch)
  local frame, rim, width = picture.new(32, 26), 19 - stretch, 11 - stretch * 0.6
  frame:rectangle(13, rim, 6, 25 - rim, function(x, y)
    return y <= rim + 1 and bark[4] or x > 16 and bark[6] or palette.cream
  end)
  local height = 9 + stretch * 0.6
  local cap = picture.new(32, rim):ball(16, rim - 1, width, height, { ember[2], ember[2], ember[3], ember[4] })
  for _, spot in ipairs { { -0.55, 0.4, 1.7 }, { 0, 0.72, 2 }, { 0.55, 0.35, 1.6 }, { 0.02, 0.18, 1.1 } } do
    cap:ellipse(16 + spot[1] * width, rim - 1 - spot[2] * height, spot[3], spot[3] * 0.75, palette.cream)
  end
  return frame:rectangle(18 - width, rim, width * 2 - 3, 1, ember[1]):stamp(cap, 0, 0):outlined()
end

local bounce = aseprite.new_clip("bounce", 55, 6, function(i)
  return draw_mushroom(({ -4, 4, 2, -2, 1, 0 })[i + 1])
end)
bounce.once = true
aseprite.save("mushroom", { bounce, { name = "still", milliseconds = 100, bounce[6] } })

local raft = picture.new(52, 16)
raft:ellipse(25, 2, 24, 8, function(x, y)
  local is_vein = (x + y * 2) % 8 == 0
  return y >= 1 and palette.pick(moss, y == 1 and 6 or y == 2 and 5 or (is_vein and 5.4 or 4.6) - y * 0.25) or nil
end)
raft:line(47, 2, 50, 5, moss[4]):outlined():save(FOLDER .. "raft.png")

local sign = picture.parse(
  [[
  .......Db.......
  dddddddddddddD..
  DDDDDDDDDDDDDDD.
  DaaDaaaDaaDDDDDb
  bDDDDDDDDDDDDDbb
  DaaaDaaDaaaDDbb.
  bbbbbbbbbbbbbB..
  .......aa.......
  .......bB.......
  .......Db.......
  .....G.Db.......
  .....gGDbg......]],
  LEGEND
)
sign = picture.new(18, 14):stamp(sign, 1, 1):outlined()
sign:save(FOLDER .. "sign.png")

local heart = picture.parse(".rr.rr. rWrrrrR rrrrrrR .rrrrR. ..rRR.. ...R...", LEGEND)
local lost_heart = heart:map(function()
  return night[4]
end)
local hearts = {}
for i, shape in ipairs { heart, lost_heart } do
  hearts[i] = picture.new(9, 8):stamp(shape, 1, 1):outlined()
end
picture.new_sheet(hearts):save(FOLDER .. "hearts.png")

-- White, for the game to tint. The glow falls off in steps, as the rest of the art does.
local glow = picture.new(64, 64):ellipse(32, 32, 32, 32, function(x, y)
  local near = 1 - math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2) / 32
  return palette.fade(palette.white, (math.ceil(near * 6) / 6) ^ 2)
end)
glow:save(FOLDER .. "glow.png")
picture.parse(".W. WWW .W.", LEGEND):save(FOLDER .. "twinkle.png")
picture.new(6, 6):ellipse(3, 3, 3, 3, palette.white):save(FOLDER .. "puff.png")
picture.new(1, 7):fill(palette.white):save(FOLDER .. "streak.png")

-- The title, in letters made of round strokes, with a flame to dot the i.
local STROKES = {
  { 8, 16, 17, 50, 28, 27, 39, 50, 48, 16 },
  { 62, 32, 62, 50 },
  { 93, 33, 87, 30, 80, 32, 76, 40, 80, 48, 87, 50, 93, 47 },
  { 107, 14, 107, 50 },
  { 124, 29, 109, 40, 114, 38, 126, 50 },
}
local letters = picture.new(136, 62)
for _, stroke in ipairs(STROKES) do
  for i = 1, #stroke - 2, 2 do
    for step = 0, 40 do
      local x = stroke[i] + (stroke[i + 2] - stroke[i]) * step / 40
      letters:ellipse(x, stroke[i + 1] + (stroke[i + 3] - stroke[i + 1]) * step / 40, 4.2, 4.2, palette.white)
    end
  end
end
local face = letters:map(function(_, x, y)
  if not letters:get(x, y - 1) then
    return palette.white
  end
  return letters:get(x + 1, y + 1) and palette.pick(ember, 6.9 - y / 19 + noise.dither(x, y) * 0.5) or ember[3]
end)
local side = letters:map(function()
  return plum[3]
end)
local logo = picture.new(136, 62):stamp(side, 0, 3):stamp(side, 0, 2):stamp(side, 0, 1):stamp(face, 0, 0)
draw_flame(logo, 62, 23, 5.5, 1):outlined():save(FOLDER .. "logo.png")

return { spark = spark[1], lamp = lamp_lit[1], lantern = lantern_lit[1], mushroom = bounce[6], sign = sign }
