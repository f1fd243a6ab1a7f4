-- The parallax layers of each theme, from far to near. All repeat sideways; their feet lie at the bottom of the map.
local noise = require "common.noise"
local palette = require "common.palette"
local picture = require "common.picture"

local aqua, ember, night, plum = palette.aqua, palette.ember, palette.night, palette.plum
local WIDTH = 480

local function new_layer(height, width)
  local layer = picture.new(width or WIDTH, height)
  layer.wraps = true
  return layer
end

---Rolling noise from -1 to 1 that repeats with the layer.
local function roll(x, bumps, seed)
  local broad = noise.smooth(x / WIDTH * bumps, 0, seed, bumps)
  return (broad + noise.smooth(x / WIDTH * bumps * 4, 0, seed + 1, bumps * 4) * 0.25) * 1.6 - 1
end

---Paints flat bands of colour, dithered where they meet.
local function bands(colors, top, bottom)
  return function(x, y)
    return palette.pick(colors, 1 + (y - top) / (bottom - top) * (#colors - 1) + noise.dither(x, y) * 0.45)
  end
end

local function add_stars(sky, count, lowest, dim, bright)
  local random = noise.new_random(count)
  for i = 1, count do
    local x, y = random(0, 319), random() * random() * lowest
    if i % 11 == 0 then
      sky:line(x - 1, y, x + 1, y, dim):line(x, y - 1, x, y + 1, dim)
    end
    sky:set(x, y, (i % 11 == 0 or i % 3 == 0) and bright or dim)
  end
end

local function add_pine(layer, x, base, height, paint)
  for y = 0, height do
    local half = y * 0.17 + (y % 7) * (0.2 + y / height * 0.45)
    layer:rectangle(x - half // 1, base - height + y, half // 1 * 2 + 1, 1, paint)
  end
end

local function draw_pines(seed, ground, size, spacing, paint)
  local layer, random = new_layer(180), noise.new_random(seed)
  for x = 0, WIDTH - 1 do
    local top = math.floor(ground + roll(x, 4, seed) * 16)
    layer:rectangle(x, top, 1, 180 - top, paint)
    if random() < 1 / spacing then
      add_pine(layer, x, top + 4, random(size // 2, size), paint)
    end
  end
  return layer
end

local function draw_forest()
  local sky = new_layer(180, 320)
  sky:fill(function(x, y)
    local halo = 6.2 - math.sqrt((x - 235.5) ^ 2 + (y - 49.5) ^ 2) / 19
    return palette.pick(night, math.min(6, math.max(2.7 + y / 46, halo) + noise.dither(x, y) * 0.4))
  end)
  add_stars(sky, 110, 110, night[6], night[8])
  sky:ellipse(236, 50, 21, 21, night[7]):ellipse(234.5, 48.5, 19.3, 19.3, night[8])
  for _, crater in ipairs { { 243, 44, 4.5 }, { 229, 56, 3.5 }, { 240, 59, 2 }, { 227, 41, 2 }, { 234, 48, 1.2 } } do
    sky:ellipse(crater[1], crater[2], crater[3], crater[3] * 0.9, night[7])
  end

  local peaks = new_layer(180)
  for x = 0, WIDTH - 1 do
    local top = math.floor(92 + roll(x, 6, 4) * 24)
    peaks:rectangle(x, top, 1, 180 - top, bands({ night[5], night[6] }, 96, 170))
  end

  local trunks, random = new_layer(260), noise.new_random(12)
  for _, tree in ipairs { { 30, 9 }, { 118, 5 }, { 215, 11 }, { 330, 6 }, { 395, 4 } } do
    local x, radius = tree[1], tree[2]
    for y = 0, 259 do
      local center, half = x + math.sin(y / 45 + x) * 4, radius * (0.8 + y / 900) + (y / 245) ^ 12 * 8
      trunks:rectangle(center - half, y, half * 2, 1, function(column)
        local is_lit = column > center + half - 3 + noise.smooth(column, y / 9, 2) * 2
        return is_lit and aqua[2] or noise.smooth((column - center) / 1.5, y / 16, x) < 0.3 and night[3] or aqua[1]
      end)
    end
    for _ = 1, 26 do -- boughs, each a cloud of leaves
      local dx = (random() - random()) * (40 + radius * 3)
      local y = 56 + random() * (44 - math.abs(dx) * 0.5)
      trunks:ellipse(x + dx, y - 4, 9, 8, aqua[1])
      for leaf = 1, 30 do
        local across, down = (random() - random()) * 16, (random() - random()) * 9
        trunks:ellipse(x + dx + across, y + down, 1.8, 1.2, leaf % 10 == 0 and aqua[2] or aqua[1])
      end
    end
  end
  for x = 0, WIDTH - 1, 3 do
    trunks:rectangle(x, 0, 3, 52, aqua[1]):ellipse(x, 56 + roll(x, 12, 3) * 8 + random(-3, 3), 4.5, 9, aqua[1])
    local top = 236 + roll(x, 10, 7) * 10
    trunks:ellipse(x, top + random(-2, 2), 4, 3, aqua[1]):rectangle(x, top, 3, 40, aqua[1])
  end
  return {
    { "sky", sky, 0 },
    { "peaks", peaks, 0.08 },
    { "far_pines", draw_pines(5, 128, 26, 5, bands({ night[4], night[5] }, 120, 185)), 0.18 },
    { "near_pines", draw_pines(8, 156, 58, 13, bands({ night[3], night[4] }, 135, 215)), 0.32 },
    { "trunks", trunks, 0.5 },
  }
end

---Rock that hangs from the roof and rises from the floor, meeting in a few columns.
local function draw_cavern(height, seed, thickness, columns, color, rim)
  local layer, random = new_layer(height), noise.new_random(seed)
  for x = 0, WIDTH - 1 do
    layer:rectangle(x, 0, 1, thickness + height - 180 + roll(x, 8, seed) * 10, color)
    layer:rectangle(x, height - thickness + roll(x, 8, seed + 5) * 10, 1, 80, color)
  end
  for i = 1, 44 do
    local x, length, half = random(0, WIDTH), random(14, 46), random(3, 8)
    for step = 0, length do
      local width = half * (1 - step / length) ^ 1.2 + 0.5
      local y = i % 3 > 0 and thickness + height - 192 + step or height - thickness + 12 - step
      layer:rectangle(x - width, y, width * 2, 1, color)
    end
  end
  for i = 1, columns do
    local x, waist = i * WIDTH / columns + random(-25, 25), random(3, 8)
    for y = 0, height do
      local half = waist + ((y - height + 88) / 60) ^ 2 * 11 + noise.smooth(i, y / 7, seed) * 3
      layer:rectangle(x - half, y, half * 2, 1, color)
    end
  end
  return layer:map(function(_, x, y)
    return y > 0 and not (layer:get(x - 1, y) and layer:get(x, y - 1)) and rim or color
  end)
end

local function draw_cave()
  local depths = new_layer(180, 320):fill(function(x, y)
    local shaft = math.max(0, math.sin((x + y * 0.45) / 320 * 6 * math.pi)) ^ 3 * 0.55
    local level = 3.62 - math.abs(y - 96) / 110 + shaft + noise.dither(x, y) * 0.45
    return palette.pick({ night[3], aqua[1], aqua[2], aqua[3] }, level - 0.3)
  end)
  local grove, random = new_layer(180), noise.new_random(31)
  for i = 1, 9 do
    local x, y, radius = i * WIDTH / 9 + random(-14, 14), random(84, 136), random(11, 26)
    for row = y, 179 do
      grove:rectangle(x + math.sin((row - y) / 26 + i) * 3 - radius / 8, row, radius / 4 + 1, 1, night[4])
    end
    grove:ellipse(x + math.sin(i) * 3, y, radius, radius * 0.6, function(column, row)
      local is_spot = noise.smooth(column / 3, row / 2, i) > 0.8
      return row < y and (is_spot and aqua[3] or night[4]) or row == y and aqua[3] or nil
    end)
  end
  local near = draw_cavern(240, 23, 0, 1, night[3], night[4])
  for _ = 1, 70 do -- glow-worms on their threads
    local x, y = random(0, WIDTH), random(50, 112)
    near:line(x, 40, x, y, function(column, row)
      return not near:get(column, row) and night[4] or nil
    end)
    near:set(x, y, aqua[random(3, 5)])
  end
  return {
    { "depths", depths, 0 },
    { "far_rock", draw_cavern(200, 21, 24, 5, aqua[1], aqua[1]), 0.12 },
    { "grove", grove, 0.25 },
    { "middle_rock", draw_cavern(220, 22, 10, 3, night[3], aqua[1]), 0.36 },
    { "near_rock", near, 0.5 },
  }
end

local function draw_clouds(seed, top, size, colors)
  local layer, random = new_layer(180), noise.new_random(seed)
  for row = 0, 3 do
    local x = random(0, 30)
    while x < WIDTH + 10 do
      local radius = random(size // 2, size)
      local y = top + row * size * 0.6 + roll(x, 5, seed + row) * size * 0.6
      layer:ellipse(x, y, radius * 1.5, radius * 0.8, colors[3])
      layer:ellipse(x - 1, y + 2, radius * 1.5, radius * 0.8, colors[2])
      layer:ellipse(x - 3, y + radius * 0.55, radius * 1.6, radius * 0.8, colors[1])
      x = x + radius * 1.5
    end
  end
  return layer:rectangle(0, top + size * 2, WIDTH, 180, colors[1])
end

local function draw_towers(seed, count, size, color, rim)
  local layer, random = new_layer(180), noise.new_random(seed)
  for i = 1, count do
    local x, top, half = i * WIDTH // count + random(-20, 20), random(62, 104), random(size - 2, size + 2)
    layer:rectangle(x - half, top, half * 2, 180, color):rectangle(x + half - 1, top, 1, 180, rim)
    layer:rectangle(x - half - 2, top, half * 2 + 4, 4, color)
    for y = 0, i % 2 == 0 and half * 3 or -1 do
      layer:rectangle(x - y // 3 - 1, top - half * 3 + y, y // 3 * 2 + 2, 1, color)
    end
    for merlon = -half - 2, i % 2 == 1 and half or -99, 4 do
      layer:rectangle(x + merlon, top - 3, 2, 3, color)
    end
    for y = top + 9, 170, 17 do
      layer:rectangle(x + random(-half + 2, half - 4), y, 2, 4, random() < 0.4 and ember[4] or rim)
    end
    layer:rectangle(x, top + 34, size * 8, 60, function(column, y) -- a broken viaduct
      local across, down = (column - x - half) % (size * 2) - size + 0.5, y - top - 38 - size
      local is_open = across ^ 2 + math.min(0, down) ^ 2 < (size - 2) ^ 2
      return not is_open and column - x < size * 6 + noise.at(y // 3, i) * 5 and color or nil
    end)
  end
  return layer
end

local function draw_ruins()
  local sky =
    new_layer(180, 320):fill(bands({ night[3], plum[2], plum[3], plum[4], plum[5], ember[4], ember[5] }, 0, 160))
  add_stars(sky, 70, 70, plum[4], plum[6])
  sky:ellipse(38, 40, 11, 11, function(x, y)
    return (x - 32.5) ^ 2 + (y - 36) ^ 2 > 105 and ember[6] or nil
  end)
  local random = noise.new_random(6)
  for _ = 1, 9 do
    local x, y, length = random(0, 320), random(62, 118), random(18, 44)
    local color = y < 88 and plum[5] or plum[6]
    sky:ellipse(x, y, length, 1.6, color):ellipse(x + length / 3, y - 2, length / 2, 1.6, color)
  end
  return {
    { "sky", sky, 0 },
    { "far_towers", draw_towers(3, 5, 5, plum[4], plum[5]), 0.06, 0.02 },
    { "far_clouds", draw_clouds(41, 142, 12, { plum[5], plum[6], ember[6] }), 0.14, 0.03 },
    { "near_towers", draw_towers(7, 3, 9, plum[3], plum[4]), 0.24, 0.05 },
    { "near_clouds", draw_clouds(43, 160, 18, { plum[4], plum[5], plum[6] }), 0.4, 0.06 },
  }
end

---For each theme: a name, a picture, and the parallax across and, where it differs, down.
---@type table<string, [string, assets.Picture, number, number?][]>
return { forest = draw_forest(), cave = draw_cave(), ruins = draw_ruins() }
