local noise = require "common.noise"
local palette = require "common.palette"
local picture = require "common.picture"
local scenery = require "scenery"

local FOLDER = "games/scroller/art/"
local aqua, bark, ember, moss = palette.aqua, palette.bark, palette.ember, palette.moss
local night, plum, stone = palette.night, palette.plum, palette.stone
local TURN = 2 * math.pi

local function new_strip(height)
  local strip = picture.new(480, height)
  strip.wraps = true
  return strip
end

-- Three layers that repeat sideways. The nearer one is, the further it scrolls, and so the taller it is.
local water = new_strip(370):fill(function(x, y)
  local shaft = noise.smooth((x + y * 0.35) / 20, 0, 3, 24) * math.max(0, 1 - y / 260)
  return scenery.band({ night[2], aqua[1], aqua[2], aqua[3], aqua[4] }, 4.1 - y / 135 + shaft * 0.9, x, y, 0.5)
end)
water:save(FOLDER .. "water.png")

for layer, look in ipairs {
  { name = "far", height = 440, top = 190, color = palette.fade(aqua[1], 0.45) },
  { name = "near", height = 560, top = 350, color = palette.fade(night[2], 0.55) },
} do
  local reef = new_strip(look.height)
  local function skyline(x)
    return look.top + 230 * (scenery.cloud(x / 80, layer, 20, 6) - 0.35)
  end
  scenery.add_ridge(reef, skyline, look.color)
  for root = 0, 479, 12 do
    local length = noise.at(root, layer) < 0.6 and 20 + noise.at(root, layer, 1) ^ 2 * 75 * layer or 0
    for up = 0, length do
      local x, y = root + 3 * math.sin(up / 9 + root), skyline(root) + 6 - up
      reef:rectangle(x, y, 2, 1, look.color)
      if up % 7 == 6 then
        reef:ellipse(x + (up % 2 == 0 and 4 or -2), y, 1.5 + layer, 1.5, look.color)
      end
    end
  end
  reef:save(FOLDER .. look.name .. ".png")
end

-- Sixteen tiles, one for each way in which the four cells around a corner can be rock: bit 1 is the upper left cell,
-- 2 the upper right, 4 the lower left and 8 the lower right. Their noise repeats, so that any two of them join.
local function find_boulder(x, y)
  local nearest, second, light = math.huge, math.huge, 0
  for i = 0, 4 do
    local across, down = (x - (i * 13 + 3) + 16) % 32 - 16, (y - (i * 6.4 + noise.at(i) * 4) + 16) % 32 - 16
    local distance = math.sqrt(across ^ 2 + (down * 1.25) ^ 2)
    if distance < nearest then
      nearest, second, light = distance, nearest, -(across * 0.4 + down) / 8
    else
      second = math.min(second, distance)
    end
  end
  return second - nearest < 1.3 and -1 or light * 0.7
end
local tiles = {}
for corners = 0, 15 do
  local function get_solidity(x, y)
    local across, down = math.min(math.max((x + 0.5) / 32, 0), 1), math.min(math.max((y + 0.5) / 32, 0), 1)
    across, down = across * across * (3 - 2 * across), down * down * (3 - 2 * down)
    local upper = (corners & 1) * (1 - across) + (corners >> 1 & 1) * across
    local lower = (corners >> 2 & 1) * (1 - across) + (corners >> 3 & 1) * across
    return upper * (1 - down) + lower * down + 0.07 * find_boulder(x, y) + 0.03 * math.sin(x / 32 * TURN * 2)
  end
  tiles[#tiles + 1] = picture.new(32, 32):fill(function(x, y)
    local solidity = get_solidity(x, y)
    if solidity < 0.36 then
      return nil
    end
    local rise = get_solidity(x, y + 7) - get_solidity(x, y - 7)
    if rise > 0.3 and solidity < 0.66 then
      return solidity < 0.46 and palette.cream or solidity < 0.58 and bark[6] or bark[5]
    end
    return palette.pick(night, 1.9 + (1 - solidity) * 4.4 + find_boulder(x, y) * (1.9 - solidity))
  end)
end
picture.new_sheet(tiles, 4):save(FOLDER .. "rock.png")

-- Rows of four 32 by 32 frames: the submarine, a pearl, two fish, kelp, and four corals.
local frames = {}
local function add_row(draw)
  for frame = 0, 3 do
    frames[#frames + 1] = draw(picture.new(32, 32), frame)
  end
end
add_row(function(sub, frame)
  local blade = ({ 5, 3, 1, 3 })[frame + 1]
  sub:rectangle(2, 17, 4, 2, stone[3]):ellipse(2.5, 18, 1.3, blade, stone[5 - frame // 2])
  sub:polygon({ 5, 10, 8, 10, 12, 18, 8, 25, 5, 25 }, ember[2])
  sub:rectangle(17, 3, 2, 6, stone[4]):rectangle(17, 3, 5, 2, stone[5]):rectangle(21, 3, 1, 2, aqua[5])
  sub:rectangle(13, 8, 8, 5, ember[4]):rectangle(13, 8, 2, 5, ember[5]):rectangle(12, 7, 10, 2, ember[2])
  sub:ball(18, 18, 12.5, 7.5, { table.unpack(ember, 3) })
  sub:ellipse(23, 17.5, 4.4, 4.4, ember[1]):ball(23, 17.5, 3.3, 3.3, { aqua[2], aqua[3], aqua[4], palette.white })
  sub:ellipse(14, 18, 2.4, 2.4, ember[1]):rectangle(13, 17, 2, 2, aqua[4])
  return sub:outlined()
end)
add_row(function(pearl, frame)
  pearl = pearl:ball(16, 16, 5, 5, { plum[4], plum[5], plum[6], palette.white }):outlined(plum[2])
  local reach = ({ 0, 1, 3, 1 })[frame + 1]
  return pearl:line(19 - reach, 12, 19 + reach, 12, palette.white):line(19, 12 - reach, 19, 12 + reach, palette.white)
end)
for _, colors in ipairs { { ember[2], ember[3], ember[4] }, { aqua[3], aqua[4], aqua[5] } } do
  add_row(function(fish, frame)
    local beat = ({ 0, 1, 0, -1 })[frame + 1]
    fish:polygon({ 14, 16, 8 + math.abs(beat), 12 + beat, 8 + math.abs(beat), 20 + beat }, colors[2])
    fish:ball(17, 16, 5.5, 3.2, colors):rectangle(16, 13, 1, 6, palette.cream):set(20, 15, palette.ink)
    return fish:outlined(night[3])
  end)
end
add_row(function(kelp, frame)
  for stalk, length in ipairs { 20, 30, 24 } do
    for up = 0, length do
      local x = 6 + stalk * 5 + math.sin(up / 5 + stalk * 2 - frame * TURN / 4) * up / 12
      local width = 1 + 2 * math.sin(up / length * math.pi) // 1 + (up % 5 < 2 and 1 or 0)
      kelp:rectangle(x - width // 2, 31 - up, width, 1, moss[3 + stalk % 2]):set(x - width // 2, 31 - up, moss[5])
    end
  end
  return kelp
end)
add_row(function(coral, kind)
  local colors = kind % 2 == 0 and { table.unpack(plum, 3) } or { table.unpack(ember, 1, 4) }
  if kind == 3 then
    for _, tube in ipairs { { 9, 11 }, { 19, 14 }, { 14, 19 } } do
      local x, top = tube[1], 32 - tube[2]
      coral:rectangle(x, top, 5, 20, colors[2]):rectangle(x, top, 2, 20, colors[3])
      coral:ellipse(x + 2.5, top, 3.2, 2, colors[4]):rectangle(x + 1, top - 1, 3, 1, colors[1])
    end
    return coral:outlined(night[2])
  end
  local random = noise.new_random(kind)
  local function branch(x, y, angle, depth)
    local length = 4 + 3 * random()
    local tip_x, tip_y = x + math.sin(angle) * length, y - math.cos(angle) * length
    coral:line(x + 1, y, tip_x + 1, tip_y, colors[(depth + 1) // 2]):line(x, y, tip_x, tip_y, colors[depth // 2 + 2])
    if depth < 4 - kind // 2 then
      branch(tip_x, tip_y, angle * 0.6 - 0.4 - 0.4 * random(), depth + 1)
      branch(tip_x, tip_y, angle * 0.6 + 0.4 + 0.4 * random(), depth + 1)
    end
  end
  branch(15, 32, 0, 1)
  return coral:outlined(night[2])
end)
picture.new_sheet(frames, 4):save(FOLDER .. "sprites.png")

picture.parse(".aa. a.ba a..a .aa.", { a = aqua[5], b = palette.white }):save(FOLDER .. "bubble.png")
scenery.new_glow(48):save(FOLDER .. "glow.png")
