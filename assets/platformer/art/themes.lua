-- The colours and materials of each level.
local palette = require "common.palette"

local aqua, bark, ember, moss = palette.aqua, palette.bark, palette.ember, palette.moss
local night, plum, stone = palette.night, palette.plum, palette.stone

---@class assets.Theme
---@field name string
---@field rock integer[] Five shades.
---@field turf integer[] Four shades.
---@field petals integer[] Three shades.
---@field motes integer The colour of what drifts in the air.
---@field scenery table<string, string> By its letter in a plan.
---@field wear integer How many pixels thinner the turf is.
---@field has_bricks? boolean

---@type table<string, assets.Theme>
return {
  forest = {
    name = "forest",
    motes = ember[5],
    scenery = { T = "oak", t = "fern" },
    rock = { bark[1], bark[2], bark[3], bark[4], bark[5] },
    turf = { moss[3], moss[4], moss[5], moss[6] },
    petals = { night[6], night[7], night[8] },
    wear = 0,
  },
  cave = {
    name = "cave",
    motes = aqua[5],
    scenery = { T = "glowcap", t = "toadstools", c = "crystals" },
    rock = { night[2], plum[1], plum[2], plum[3], plum[4] },
    turf = { aqua[2], aqua[3], aqua[4], aqua[5] },
    petals = { plum[4], plum[5], plum[6] },
    wear = 1,
  },
  ruins = {
    name = "ruins",
    motes = plum[6],
    scenery = { T = "maple", t = "fern", c = "column", a = "arch" },
    rock = { night[2], stone[1], stone[2], stone[3], stone[4] },
    turf = { ember[2], ember[3], ember[4], ember[5] },
    petals = { bark[6], palette.cream, palette.white },
    wear = 1,
    has_bricks = true,
  },
}
