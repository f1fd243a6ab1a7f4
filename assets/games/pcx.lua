-- Writes a picture as a 256-colour PCX, which has no transparency: unset pixels become magenta, for a colour key.
local output = require "common.output"

local pcx = {}

local KEY = 0xff00ffff

---@param source assets.Picture Of an even width.
---@param path string
function pcx.save(source, path)
  local width, height = source.width, source.height
  local header =
    string.pack("<BBBBI2I2I2I2I2I2c49BI2I2", 10, 5, 1, 8, 0, 0, width - 1, height - 1, 72, 72, "", 1, width, 1)
  local parts, indices, colors = { string.pack("c128", header) }, {}, {}
  for y = 0, height - 1 do
    local x = 0
    while x < width do
      local color, run = source:get(x, y), 1
      while run < 63 and x + run < width and source:get(x + run, y) == color do
        run = run + 1
      end
      color = color or KEY
      if not indices[color] then
        indices[color], colors[#colors + 1] = #colors, string.pack(">I3", color >> 8)
      end
      local index = indices[color]
      parts[#parts + 1] = (run > 1 or index >= 0xc0) and string.char(0xc0 | run, index) or string.char(index)
      x = x + run
    end
  end
  output.save(path, table.concat(parts) .. string.pack("Bc768", 12, table.concat(colors)))
end

return pcx
