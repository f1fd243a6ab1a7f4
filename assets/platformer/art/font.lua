-- A pixel font, written as TrueType with a square for each pixel. It is sharp at sizes that are multiples of ten.
local output = require "common.output"

-- Rows from the top of a capital. Seven rows stand on the baseline.
local GLYPHS = [[
A .##. #..# #..# #### #..# #..# #..#      B ###. #..# #..# ###. #..# #..# ###.
C .##. #..# #... #... #... #..# .##.      D ###. #..# #..# #..# #..# #..# ###.
E #### #... #... ###. #... #... ####      F #### #... #... ###. #... #... #...
G .##. #..# #... #.## #..# #..# .###      H #..# #..# #..# #### #..# #..# #..#
I ### .#. .#. .#. .#. .#. ###             J ...# ...# ...# ...# ...# #..# .##.
K #..# #..# #.#. ##.. #.#. #..# #..#      L #... #... #... #... #... #... ####
M #...# ##.## #.#.# #.#.# #...# #...# #...#
N #...# ##..# ##..# #.#.# #..## #..## #...#
O .###. #...# #...# #...# #...# #...# .###.
P ###. #..# #..# ###. #... #... #...      R ###. #..# #..# ###. #.#. #..# #..#
Q .###. #...# #...# #...# #.#.# #..#. .##.#
S .### #... #... .##. ...# ...# ###.      U #..# #..# #..# #..# #..# #..# .##.
T ##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..
V #...# #...# #...# #...# .#.#. .#.#. ..#..
W #...# #...# #...# #.#.# #.#.# ##.## #...#
X #...# #...# .#.#. ..#.. .#.#. #...# #...#
Y #...# #...# .#.#. ..#.. ..#.. ..#.. ..#..
Z #### ...# ..#. .##. .#.. #... ####      a .... .... .##. ...# .### #..# .###
b #... #... ###. #..# #..# #..# ###.      c ... ... .## #.. #.. #.. .##
d ...# ...# .### #..# #..# #..# .###      e .... .... .##. #..# #### #... .###
f .## #.. ### #.. #.. #.. #..             g .... .... .### #..# #..# #..# .### ...# .##.
h #... #... ###. #..# #..# #..# #..#      i # . # # # # #
j .# .. .# .# .# .# .# .# #.              k #... #... #..# #.#. ##.. #.#. #..#
l #. #. #. #. #. #. .#                    m ..... ..... ####. #.#.# #.#.# #.#.# #.#.#
n .... .... ###. #..# #..# #..# #..#      o .... .... .##. #..# #..# #..# .##.
p .... .... ###. #..# #..# #..# ###. #... #...
q .... .... .### #..# #..# #..# .### ...# ...#
r ... ... #.# ##. #.. #.. #..             s .... .... .### #... .##. ...# ###.
t .#. .#. ### .#. .#. .#. ..#             u .... .... #..# #..# #..# #..# .###
v ..... ..... #...# #...# .#.#. .#.#. ..#..
w ..... ..... #...# #.#.# #.#.# #.#.# .#.#.
x .... .... #..# #..# .##. #..# #..#      y .... .... #..# #..# #..# #..# .### ...# .##.
z .... .... #### ..#. .#.. #... ####      0 .##. #..# #..# #..# #..# #..# .##.
1 .#.. ##.. .#.. .#.. .#.. .#.. ###.      2 .##. #..# ...# ..#. .#.. #... ####
3 ###. ...# ...# .##. ...# ...# ###.      4 #..# #..# #..# #### ...# ...# ...#
5 #### #... ###. ...# ...# #..# .##.      6 .##. #... #... ###. #..# #..# .##.
7 #### ...# ...# ..#. .#.. .#.. .#..      8 .##. #..# #..# .##. #..# #..# .##.
9 .##. #..# #..# .### ...# ...# .##.      ? .##. #..# ...# ..#. .#.. .... .#..
! # # # # # . #                           , .. .. .. .. .. .. .# #.
' # #                                     : . . . # . . #
- ... ... ... ... ###                     / ..# ..# .#. .#. .#. #.. #..
( .# #. #. #. #. #. .#                    ) #. .# .# .# .# .# #.
]]

local UNIT, FIRST, LAST = 128, 32, 122 -- ten pixels to the em; space to z
local pack = string.pack

local shapes = { [" "] = { ".." }, ["."] = { ".", ".", ".", ".", ".", ".", "#" } }
for letter, rows in GLYPHS:gmatch "([^%s.#])([ .#]+)" do
  shapes[letter] = {}
  for row in rows:gmatch "%S+" do
    table.insert(shapes[letter], row)
  end
end

local function write_glyph(rows)
  local ends, xs, ys, x, y = {}, {}, {}, 0, 0
  for index, row in ipairs(rows) do
    for from, to in row:gmatch "()#+()" do
      local left, right, top = from - 1, to - 1, 8 - index
      for _, corner in ipairs { { left, top }, { right, top }, { right, top - 1 }, { left, top - 1 } } do
        xs[#xs + 1], ys[#ys + 1] = pack(">i2", (corner[1] - x) * UNIT), pack(">i2", (corner[2] - y) * UNIT)
        x, y = corner[1], corner[2]
      end
      ends[#ends + 1] = pack(">I2", #xs - 1)
    end
  end
  local header = pack(">i2i2i2i2i2", #ends, 0, -2 * UNIT, #rows[1] * UNIT, 7 * UNIT) .. table.concat(ends) .. "\0\0"
  return #ends == 0 and "" or header .. ("\1"):rep(#xs) .. table.concat(xs) .. table.concat(ys)
end

local function words(...)
  local text = ""
  for _, value in ipairs { ... } do
    text = text .. pack(">I2", value & 0xffff)
  end
  return text
end

local glyphs, offsets, metrics = "", "", ""
for code = FIRST - 1, LAST do -- glyph 0 stands in for those that are missing
  local rows = shapes[string.char(code)] or shapes["?"]
  offsets, metrics = offsets .. words(#glyphs // 2), metrics .. words((#rows[1] + 1) * UNIT, 0)
  glyphs = glyphs .. write_glyph(rows)
end

local count, wide, name = LAST - FIRST + 2, 6 * UNIT, ("Wick"):gsub(".", "\0%0")
local TABLES = {
  { "cmap", words(0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, LAST, -1, 0, FIRST, -1, 1 - FIRST, 1, 0, 0) },
  { "glyf", glyphs },
  {
    "head",
    words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, 10 * UNIT)
      .. ("\0"):rep(16)
      .. words(0, -2 * UNIT, wide, 7 * UNIT, 0, 10, 2, 0, 0),
  },
  { "hhea", words(1, 0, 8 * UNIT, -2 * UNIT, UNIT, wide, 0, 0, wide, 1, 0, 0, 0, 0, 0, 0, 0, count) },
  { "hmtx", metrics },
  { "loca", offsets .. words(#glyphs // 2) },
  { "maxp", words(1, 0, count, 128, 32, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0) },
  { "name", words(0, 1, 18, 3, 1, 0x409, 1, #name, 0) .. name },
  { "post", words(3, 0) .. ("\0"):rep(28) },
}

local directory, contents = words(1, 0, #TABLES, 128, 3, #TABLES * 16 - 128), ""
for _, entry in ipairs(TABLES) do
  local padded, sum = entry[2] .. ("\0"):rep(-#entry[2] % 4), 0
  for i = 1, #padded, 4 do
    sum = sum + string.unpack(">I4", padded, i) & 0xffffffff
  end
  directory = directory .. pack(">c4I4I4I4", entry[1], sum, 12 + #TABLES * 16 + #contents, #entry[2])
  contents = contents .. padded
end
output.save("games/platformer/images/wick.ttf", directory .. contents)
