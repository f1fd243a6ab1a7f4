local noise = require "common.noise"
local palette = require "common.palette"
local picture = require "common.picture"
local scenery = require "scenery"

local FOLDER = "games/bounce/art/"
local night, plum, ember = palette.night, palette.plum, palette.ember

local sky = picture.new(480, 270):fill(function(x, y)
  local moonlight = math.max(0, 1 - math.sqrt((x - 372) ^ 2 + (y - 96) ^ 2) / 110) ^ 2
  return scenery.band(night, 1.3 + 4.6 * (y / 230) ^ 2 + 2.6 * moonlight, x, y)
end)
scenery.add_stars(sky, 170, 190)
sky:ellipse(372, 96, 30, 30, function(x, y)
  local is_shaded = (x - 366) ^ 2 + (y - 91) ^ 2 > 31 ^ 2 or scenery.cloud(x / 9, y / 9, 5) > 0.62
  return night[is_shaded and 6 or 7]
end)
scenery.add_ridge(sky, function(x)
  return 160 + 70 * scenery.cloud(x / 80, 0, 3)
end, night[3])
for i, base in ipairs { 222, 246 } do
  local function skyline(x)
    return base + 22 * noise.smooth(x / 90, i, 8)
  end
  scenery.add_ridge(sky, skyline, night[3 - i])
  for x = 0, 480, 3 + 3 * i do
    if noise.smooth(x / 40, i, 2) > 0.35 then
      scenery.add_pine(sky, x, skyline(x) + 3, (9 + 10 * noise.at(x, i)) * i // 1, night[3 - i], night[3 - i])
    end
  end
end
sky:save(FOLDER .. "sky.png")

local ball = picture.new(36, 36):ball(18, 18, 17, 17, ember):map(function(color, x, y)
  -- A stripe around a tilted equator.
  local across, down = (x - 17.5) / 17, (y - 17.5) / 17
  local latitude = 0.45 * across + 0.8 * down - 0.4 * math.sqrt(math.max(0, 1 - across ^ 2 - down ^ 2))
  if math.abs(latitude + 0.1) > 0.2 then
    return color
  end
  local stripe = { plum[3], plum[5], plum[6], palette.cream, palette.white, palette.white }
  for i, shade in ipairs(ember) do
    color = color == shade and stripe[i] or color
  end
  return color
end)
ball:ellipse(12, 8, 2.5, 1.6, palette.white):outlined():save(FOLDER .. "ball.png")

local GEMS = {
  [[................ ................ ....44555544.... ...3445555443... ..334455554332.. .33344444443322.
    .22233333332211. ..223333333211.. ...2233333211... ....22333211.... .....223211..... ......2321......
    .......21....... ................ ................ ................]],
  [[................ .......54....... .......54....... ......5543...... ......5543...... .44445554333332.
    ..344455433322.. ...3344433222... ....33432222.... ....34322221.... ...3432112221... ...332....221...
    ...32......11... ................ ................ ................]],
  [[................ ................ ......3333...... ....33444432.... ....34554432.... ...3445544322...
    ...3444443321... ...3344433221... ...2333332221... ....22222221.... ....12222231.... ......1111......
    ................ ................ ................ ................]],
}
local gems = {}
for _, colors in ipairs {
  palette.aqua,
  { table.unpack(plum, 2) },
  { table.unpack(palette.moss, 2) },
  { table.unpack(night, 4) },
} do
  for _, text in ipairs(GEMS) do
    local legend = { ["1"] = colors[2], ["2"] = colors[3], ["3"] = colors[4], ["4"] = colors[5], ["5"] = palette.white }
    gems[#gems + 1] = picture.parse(text, legend):outlined(colors[1])
  end
end
picture.new_sheet(gems):save(FOLDER .. "gems.png")
