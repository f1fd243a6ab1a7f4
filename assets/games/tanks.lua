local noise = require "common.noise"
local palette = require "common.palette"
local pcx = require "pcx"
local picture = require "common.picture"
local scenery = require "scenery"
local solids = require "solids"

local field = dofile "games/tanks/field.lua"

local FOLDER = "games/tanks/art/"
local SIZE, GROUND = 56, 36
local aqua, bark, ember, moss = palette.aqua, palette.bark, palette.ember, palette.moss
local night, plum, stone = palette.night, palette.plum, palette.stone
local TRACK = { palette.ink, stone[1], stone[1], stone[2], stone[3] }
local BURNT = { palette.ink, night[2], stone[1], stone[2], stone[3] }
local abs = math.abs

---@param colors integer[]
---@param pose { roll: integer?, lift: number?, recoil: number?, is_wrecked: boolean? }
---@return assets.Solid[]
local function new_tank(colors, pose)
  local roll, lift, recoil = pose.roll or 0, pose.lift or 0, pose.recoil or 0
  local function links(x, _, z)
    local is_wheel = z < 4 and ((x + 12) % 6 - 3) ^ 2 + (z - 2.4) ^ 2 < 3.6 and abs(x) < 11.9
    return is_wheel and 2.6 or (z > 4.9 or abs(x) > 11.9) and ((x - z - roll) % 4 < 2 and 1 or -1) or -1
  end
  local function deck(x, y, z)
    if z < 7.9 + lift then
      return 0
    end
    local is_vent = x < -6.5 and x > -10 and abs(y) < 4 and y % 2.6 < 1.3
    return (is_vent or (x + 1) ^ 2 + y ^ 2 < 42) and -2 or x > 9 and 0 or -1
  end
  local model = {
    { box = { 0, -7.5, 2.5, 12, 2.5, 2.5 }, colors = TRACK, shade = links },
    { box = { 0, 7.5, 2.5, 12, 2.5, 2.5 }, colors = TRACK, shade = links },
    { box = { 0, 0, 5 + lift, 11, 6, 3 }, colors = colors, shade = deck },
    { box = { -0.5, 0, 6 + lift, 8, 9.6, 0.9 }, colors = colors },
  }
  if pose.is_wrecked then
    model[#model + 1] = { box = { 5, 3, 9, 6, 1, 1 }, colors = colors }
    return model
  end
  local z = 10.5 + lift
  return table.move({
    { ball = { -1 - recoil / 3, 0, z - 1, 6.6, 6, 5 }, colors = { table.unpack(colors, 2) } },
    { ball = { -2.5 - recoil / 3, -1, z + 3.6, 2.4, 2.4, 1.4 }, colors = { table.unpack(stone, 2) } },
    { box = { 9 - recoil, 0, z, 7, 1.1, 1.1 }, colors = stone },
    { box = { 16 - recoil, 0, z, 1.4, 1.8, 1.6 }, colors = { table.unpack(stone, 2) } },
    { ball = { 11, -4, 6 + lift, 1.3, 1.3, 1.3 }, colors = { ember[5], ember[5], ember[6] } },
    { ball = { 11, 4, 6 + lift, 1.3, 1.3, 1.3 }, colors = { ember[5], ember[5], ember[6] } },
  }, 1, 6, #model + 1, model)
end

---The flash lies behind a tank that faces away.
local function add_flash(tank, angle, length)
  local flash = picture.new(SIZE, SIZE)
  for layer, color in ipairs { ember[3], ember[5], palette.white } do
    for step = 0, length do
      local x, y = solids.project(18 + step, 10.5, angle)
      local radius = (0.6 * length + 0.6) * (1 - step / (length + 2)) - layer + 1
      if radius > 0.5 then
        flash:ellipse(SIZE / 2 + x, GROUND + y, radius, radius, color)
      end
    end
  end
  tank:stamp(math.sin(angle) < -0.1 and flash:stamp(tank, 0, 0) or flash, 0, 0)
end

---@param age integer From 1 to 6: a ball of fire that rises and breaks up into smoke.
local function add_blast(tank, age, seed)
  local random = noise.new_random(seed)
  local heat =
    { stone[1], stone[2], stone[3], ember[2], ember[3], ember[4], ember[5], ember[6], palette.white, palette.white }
  local first = ({ 7, 5, 4, 3, 1, 1 })[age]
  for puff = 1, 11 do
    local angle, reach = puff * 2.4, (1 - puff / 12) * (5 + 11 * math.sqrt(age / 6))
    local radius = ({ 5, 7.5, 8, 6.5, 4.6, 2.6 })[age] * (0.7 + 0.4 * random())
    local x, y = SIZE / 2 + math.cos(angle) * reach, GROUND - 6 - age * 2 + math.sin(angle) * reach * 0.75
    tank:ball(x, y, radius, radius, { table.unpack(heat, first, first + (age == 6 and 2 or 3)) })
  end
  return tank
end

-- A row for each facing, of each side: 2 frames idle, 4 moving, 3 shooting and 7 dying.
local frames = {}
for _, colors in ipairs { aqua, { bark[2], ember[1], ember[2], ember[3], ember[4] } } do
  for facing = 0, 7 do
    local angle = facing * math.pi / 4
    local function add(pose)
      frames[#frames + 1] = solids.draw(new_tank(pose.is_wrecked and BURNT or colors, pose), angle, SIZE, GROUND)
      return frames[#frames]
    end
    add {}
    add { lift = 0.7 }
    for roll = 0, 3 do
      add { roll = roll, lift = roll // 2 * 0.7 }
    end
    add_flash(add { recoil = 2 }, angle, 7)
    add_flash(add { recoil = 4 }, angle, 4)
    add { recoil = 1.5 }
    for age = 1, 6 do
      add_blast(add { is_wrecked = age > 1 }, age, facing)
    end
    add { is_wrecked = true }
  end
end
pcx.save(picture.new_sheet(frames, 16), FOLDER .. "tanks.pcx")

local function planks(x, y, z)
  local edges = (abs(x) > 6 and 1 or 0) + (abs(y) > 6 and 1 or 0) + (abs(z - 7) > 5 and 1 or 0)
  local is_brace = z < 13.9 and abs(x - (z - 7) * 1.2) < 1.6
  return (edges > 1 or is_brace) and 1 or (x + 8) % 4 < 1 and -1 or 0
end
local function masonry(x, y, z)
  if z > 13.9 then
    return noise.smooth(x / 3, y / 3, 2) > 0.7 and -1 or 0
  end
  return (z % 6 > 4.7 or (x + z // 6 * 5) % 10 < 1) and -1.4 or 0
end
local crate =
  solids.draw({ { box = { 0, 0, 7, 8, 8, 7 }, colors = { table.unpack(bark, 2) }, shade = planks } }, 0, SIZE, GROUND)
local wall = solids.draw({ { box = { 0, 0, 7, 10, 10, 7 }, colors = stone, shade = masonry } }, 0, SIZE, GROUND)
local tree = picture.new(SIZE, SIZE):rectangle(26, 28, 5, 10, bark[2]):rectangle(26, 28, 2, 10, bark[4])
for _, clump in ipairs { { 28, 11, 9 }, { 20, 18, 8 }, { 36, 18, 8 }, { 23, 24, 7 }, { 34, 24, 7 }, { 28, 19, 8 } } do
  tree:ball(clump[1], clump[2], clump[3], clump[3] * 0.9, { table.unpack(moss, 2) })
end
local shell = picture.new(SIZE, SIZE):ball(28, GROUND - 8, 2.6, 2.6, { ember[4], ember[5], palette.white })
local shadow = picture.new(SIZE, SIZE):ellipse(30, GROUND + 2, 15, 9, palette.fade(bark[1], 0.35))
picture.new_sheet({ crate, wall, tree:outlined(), shell:outlined(ember[1]), shadow }):save(FOLDER .. "props.png")

-- The backdrop is half the screen's size, and its ground follows the game's own perspective.
local SUNSET = { plum[1], plum[2], plum[3], plum[4], plum[5], ember[4], ember[5] }
local land = picture.new(480, 270):fill(function(x, y)
  local glow = math.max(0, 1 - math.abs(x - 330) / 200) ^ 2
  return scenery.band(SUNSET, 1 + y / 11 + glow * y / 30 + noise.smooth(x / 60, y / 3, 1) * 0.6, x, y)
end)
land:ellipse(330, 42, 13, 13, ember[6])
for i, color in ipairs { plum[3], plum[2] } do
  scenery.add_ridge(land, function(x)
    return 14 + 14 * i + (44 - 10 * i) * scenery.cloud(x / 55, i * 3, 6)
  end, color)
end
local rows = {}
for y = field.HEIGHT + 40, -90, -0.25 do
  local _, screen_y, scale = field.project(0, y)
  rows[screen_y // 2] = { y = y, scale = scale }
end
land:rectangle(0, 72, 480, 198, function(column, row)
  local x, y = field.WIDTH / 2 + (column * 2 - 480) / rows[row].scale, rows[row].y
  local outside = math.max(-x, x - field.WIDTH, -y, y - field.HEIGHT) + 14 * noise.smooth(x / 9, y / 6, 3) - 11
  local patch, speck = scenery.cloud(x / 50, y / 36, 9), noise.at(column // 2, row, 4)
  if outside > 0 then
    return scenery.band(moss, 3.6 - math.min(outside / 30, 1.5) + patch * 0.9 + (speck > 0.96 and 1 or 0), column, row)
  elseif outside > -2 then
    return bark[4]
  end
  local is_rut = abs(abs(y - 135 - 50 * math.sin(x / 70)) - 8) < 1.8 and x % 5 < 3
  return scenery.band(
    bark,
    4.5 + patch * 1.3 + (speck > 0.992 and 1 or (speck < 0.012 or is_rut) and -0.9 or 0),
    column,
    row
  )
end)
local random = noise.new_random(5)
for row = 68, 215 do
  for _ = 1, row < 84 and 20 or 3 do
    local column, place = random(-5, 485), rows[math.max(row, 72)]
    if abs(column * 2 - 480) / place.scale > field.WIDTH / 2 + 26 or place.y < -22 then
      local shade = row < 75 and 1 or random(1, 2)
      scenery.add_pine(
        land,
        column,
        row,
        random(9, 14) * place.scale ^ 2 // 1,
        moss[shade],
        moss[shade + 1 + row // 90 % 2]
      )
    end
  end
end
-- A margin, for when the screen shakes.
local padded = picture.new(488, 278):fill(function(x, y)
  return land:get(math.min(math.max(x - 4, 0), 479), math.min(math.max(y - 4, 0), 269))
end)
padded:save(FOLDER .. "field.png")
