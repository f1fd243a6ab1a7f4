-- Tiny pictures as text: a letter for each pixel, and "/" between rows.
local letters = {}

local COLORS = { ["."] = "\0\0\0", r = "\255\0\0", g = "\0\255\0", b = "\0\0\255", w = "\255\255\255" }
COLORS.y, COLORS.c, COLORS.m = "\255\255\0", "\0\255\255", "\255\0\255"
local LETTERS = {}
for letter, color in pairs(COLORS) do
  LETTERS[color] = letter
end

function letters.to_bmp(text)
  local rows, width = {}, #text:match "^[^/]*"
  for row in text:gmatch "[^/]+" do
    table.insert(rows, 1, row:reverse():gsub(".", COLORS):reverse() .. ("\0"):rep(-width * 3 % 4))
  end
  local pixels = table.concat(rows)
  local header = "<c2I4I4I4 I4i4i4I2I2I4I4i4i4I4I4"
  return header:pack("BM", 54 + #pixels, 0, 54, 40, width, #rows, 1, 24, 0, #pixels, 0, 0, 0, 0) .. pixels
end

-- The top left corner of what `draw` draws in the game. Any other colour is "?".
function letters.capture(game, width, height, draw)
  game:require("moth").draw = draw
  local pixels, rows = game:capture(), {}
  for y = 0, height - 1 do
    rows[y + 1] = ""
    for x = 0, width - 1 do
      local r, g, b = pixels:get(x, y)
      local color = string.char((r * 255 + 0.5) // 1, (g * 255 + 0.5) // 1, (b * 255 + 0.5) // 1)
      rows[y + 1] = rows[y + 1] .. (LETTERS[color] or "?")
    end
  end
  return table.concat(rows, "/")
end

return letters
