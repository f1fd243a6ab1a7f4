-- The large things that stand behind the ground: trees, toadstools, crystals and what is left of a tower.
local noise = require "common.noise"
local palette = require "common.palette"
local picture = require "common.picture"

local aqua, bark, ember, moss = palette.aqua, palette.bark, palette.ember, palette.moss
local night, plum, stone = palette.night, palette.plum, palette.stone

---A mass of small leaf clusters, each shaded by where it lies on the mass.
local function draw_leaves(target, x, y, radius_x, radius_y, colors, random)
  target:ellipse(x, y + 1, radius_x, radius_y, colors[1])
  for level = 1, #colors do
    local shrink = 1 - (level - 1) / #colors * 0.8
    for _ = 1, math.floor(radius_x * radius_y * shrink ^ 2 / (level == #colors and 5 or 2.6)) do
      local angle, reach = random() * 2 * math.pi, math.sqrt(random()) * shrink
      local leaf_x = x + (math.cos(angle) * reach - (1 - shrink) * 0.4) * radius_x
      local leaf_y = y + (math.sin(angle) * reach - (1 - shrink) * 0.85) * radius_y
      target:ellipse(leaf_x // 1, leaf_y // 1 + 0.5, level == #colors and 1.6 or 2.4, 1.4, colors[level])
    end
  end
end

local function draw_limb(target, x1, y1, x2, y2, from, to, flare)
  for y = y1, y2, -1 do
    local along = (y1 - y) / (y1 - y2)
    local x = x1 + (x2 - x1) * along + math.sin(along * 5) * 2
    local radius = from + (to - from) * along + flare * (1 - along) ^ 9
    target:rectangle(x - radius, y, radius * 2, 1, function(column)
      local grain = noise.smooth((column - x) * 0.7, y * 0.09, 3) - 0.5
      return palette.pick(bark, math.min(4, 2.5 - (column - x) / radius * 1.1 + grain * 1.7 - along * 0.6))
    end)
  end
end

local function draw_tree(colors, seed)
  local tree, random = picture.new(104, 112), noise.new_random(seed)
  draw_limb(tree, 52, 78, 26, 48, 3, 2, 0)
  draw_limb(tree, 52, 70, 78, 44, 3, 2, 0)
  draw_limb(tree, 52, 111, 53, 36, 6, 4, 7)
  tree:ellipse(53, 88, 2.5, 4, bark[4]):ellipse(53, 88.5, 1.8, 3, palette.ink)
  for _, mass in ipairs { { 52, 20, 24, 15 }, { 28, 34, 20, 13 }, { 76, 33, 21, 13 }, { 53, 40, 19, 11 } } do
    draw_leaves(tree, mass[1] + random(-2, 2), mass[2], mass[3], mass[4], colors, random)
  end
  draw_leaves(tree, 20, 51, 14, 8, colors, random)
  draw_leaves(tree, 84, 49, 14, 8, colors, random)
  return tree
end

local function draw_bush(colors, seed)
  local bush, random = picture.new(48, 20), noise.new_random(seed)
  draw_leaves(bush, 20, 14, 14, 10, colors, random)
  draw_leaves(bush, 34, 17, 10, 7, colors, random)
  return bush
end

local function draw_glowcap(target, x, height, radius, lean)
  local top = target.height - height
  for y = top, target.height do
    local along = (target.height - y) / height
    local center, width = x + lean * (along ^ 2 - 1), radius * (0.13 + 0.12 * (1 - along) ^ 3) + 0.5
    target:rectangle(center - width, y, width * 2, 1, function(column)
      return palette.pick(night, 5 - (column - center) / width - (y < top + radius * 0.45 and 1 or 0))
    end)
  end
  target:ellipse(x, top, radius, radius * 0.22, function(column)
    return column % 3 == 0 and plum[3] or plum[2]
  end)
  local cap = picture.new(target.width, top):ball(x, top, radius, radius * 0.7, { plum[3], plum[4], plum[4], plum[5] })
  for _, spot in ipairs { { -0.6, 0.25, 0.13 }, { -0.15, 0.48, 0.16 }, { 0.4, 0.35, 0.12 }, { 0.05, 0.15, 0.08 } } do
    cap:ellipse(x + spot[1] * radius, top - spot[2] * radius, spot[3] * radius + 0.3, spot[3] * radius * 0.7, plum[6])
  end
  target:stamp(cap, 0, 0):line(x - radius + 1, top - 1, x + radius - 2, top - 1, plum[5])
  return target
end

local function draw_crystals()
  local cluster = picture.new(32, 28)
  for _, shard in ipairs { { 11, 4, 12, 3 }, { 21, 28, 10, 3 }, { 16, 15, 1, 4 }, { 21, 22, 18, 2.5 } } do
    local base, x, y, half = table.unpack(shard)
    local neck = x + (base - x) * 0.2
    cluster:polygon({ base - half, 28, neck - half, y + 5, x, y, neck + half, y + 5, base + half, 28 }, aqua[2])
    cluster:polygon({ base - half, 28, neck - half, y + 5, x, y, neck + 1, y + 6, base + 1, 28 }, aqua[3])
    cluster:line(x - 1, y + 2, neck - half + 1, y + 5, aqua[5]):line(neck - 1, y + 6, base - 1, 24, aqua[4])
  end
  return cluster:outlined(night[2])
end

local MASONRY = { plum[1], stone[1], stone[2], stone[3], stone[4] }

local function draw_column(target, x, top)
  target:rectangle(x - 6, top, 12, target.height - top, function(column, y)
    if y - top >= noise.smooth(column / 3, top) * 7 then
      local level = 3.3 - (column - x) / 6 - ((column - x) % 3 == 2 and 0.7 or 0)
      return palette.pick(MASONRY, y % 14 == 0 and level - 1 or level)
    end
  end)
  target:rectangle(x - 8, target.height - 5, 16, 5, stone[2]):rectangle(x - 8, target.height - 5, 16, 1, stone[4])
  return target
end

local function draw_arch()
  local arch, random = picture.new(80, 80), noise.new_random(9)
  draw_column(arch, 12, 30)
  draw_column(arch, 68, 30)
  arch:rectangle(0, 0, 80, 38, function(x, y)
    local radius, block = math.sqrt((x - 39.5) ^ 2 + (y - 38) ^ 2), math.atan(38 - y, x - 39.5) / math.pi * 11
    if radius > 22 and radius < 34 + noise.at(math.floor(block)) * 2 then
      return MASONRY[(block % 1 < 0.12 or radius < 23.5) and 2 or (block % 1 > 0.85 or radius > 32.5) and 4 or 3]
    end
  end)
  arch:rectangle(4, 36, 16, 3, stone[3]):rectangle(60, 36, 16, 3, stone[3])
  local ivy = { ember[1], ember[2], ember[3] }
  draw_leaves(arch, 22, 12, 11, 5, ivy, random)
  draw_leaves(arch, 11, 24, 5, 8, ivy, random)
  draw_leaves(arch, 70, 66, 5, 9, ivy, random)
  return arch
end

local GREEN, AUTUMN = { moss[1], moss[2], moss[3], moss[4] }, { plum[1], ember[1], ember[2], ember[3] }

---@type [string, assets.Picture][]
return {
  { "oak", draw_tree(GREEN, 1) },
  { "fern", draw_bush(GREEN, 2) },
  { "maple", draw_tree(AUTUMN, 3) },
  { "glowcap", draw_glowcap(draw_glowcap(picture.new(72, 72), 32, 52, 26, 6), 56, 22, 12, -5) },
  { "toadstools", draw_glowcap(draw_glowcap(picture.new(32, 24), 12, 14, 9, 2), 24, 7, 6, -2) },
  { "crystals", draw_crystals() },
  { "column", draw_column(picture.new(16, 48), 8, 0) },
  { "arch", draw_arch() },
}
