-- A grid of palette colours, with the tools of a pixel artist. An unset pixel is nil and transparent.
-- A script reaches this folder with `package.path = "assets/?.lua"` and `require "common.picture"`.
local output = require "common.output"
local palette = require "common.palette"

local floor = math.floor

---A colour, or a function that gives one for each pixel (nil leaves that pixel as it is).
---@alias assets.Paint integer|fun(x: integer, y: integer): integer?

---@class assets.Picture
---@field width integer
---@field height integer
---@field wraps? boolean What leaves one side comes in at the other, for backgrounds that repeat.
---@field private colors table<integer, integer>
local Picture = {}
Picture.__index = Picture

local picture = {}

---@param width integer
---@param height integer
---@return assets.Picture
function picture.new(width, height)
  return setmetatable({ width = width, height = height, colors = {} }, Picture)
end

---A picture typed as text: a word for each row, a character for each pixel, and "." for none.
---@param text string
---@param legend table<string, integer>
---@return assets.Picture
function picture.parse(text, legend)
  local result = picture.new(#text:match "%S+", select(2, text:gsub("%S+", "")))
  local y = 0
  for row in text:gmatch "%S+" do
    assert(#row == result.width, "a row of another width: " .. row)
    for x, letter in row:gmatch "()([^.])" do
      result:set(x - 1, y, legend[letter] or error("no colour for " .. letter))
    end
    y = y + 1
  end
  return result
end

---Pictures of one size, laid out in rows.
---@param frames assets.Picture[]
---@param columns? integer All in one row by default.
---@return assets.Picture
function picture.new_sheet(frames, columns)
  columns = columns or #frames
  local width, height = frames[1].width, frames[1].height
  local sheet = picture.new(width * columns, height * math.ceil(#frames / columns))
  for i, frame in ipairs(frames) do
    sheet:stamp(frame, (i - 1) % columns * width, (i - 1) // columns * height)
  end
  return sheet
end

---@param x number
---@param y number
---@return integer?
function Picture:get(x, y)
  x, y = floor(self.wraps and x % self.width or x), floor(y)
  return x >= 0 and x < self.width and self.colors[y * self.width + x] or nil
end

---@param x number
---@param y number
---@param paint? assets.Paint nil erases.
function Picture:set(x, y, paint)
  x, y = floor(x), floor(y)
  local column = self.wraps and x % self.width or x
  if column >= 0 and column < self.width and y >= 0 and y < self.height then
    local index = y * self.width + column
    if type(paint) == "function" then
      self.colors[index] = paint(x, y) or self.colors[index]
    else
      self.colors[index] = paint
    end
  end
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param paint? assets.Paint
---@return assets.Picture self
function Picture:rectangle(x, y, width, height, paint)
  for row = floor(y), floor(y + height) - 1 do
    for column = floor(x), floor(x + width) - 1 do
      self:set(column, row, paint)
    end
  end
  return self
end

---@param paint assets.Paint
---@return assets.Picture self
function Picture:fill(paint)
  return self:rectangle(0, 0, self.width, self.height, paint)
end

---Covers the pixels whose centres lie inside.
---@param x number The centre.
---@param y number
---@param radius_x number
---@param radius_y number
---@param paint? assets.Paint
---@return assets.Picture self
function Picture:ellipse(x, y, radius_x, radius_y, paint)
  for row = floor(y - radius_y), floor(y + radius_y) do
    for column = floor(x - radius_x), floor(x + radius_x) do
      if ((column + 0.5 - x) / radius_x) ^ 2 + ((row + 0.5 - y) / radius_y) ^ 2 <= 1 then
        self:set(column, row, paint)
      end
    end
  end
  return self
end

---An ellipse shaded as a ball that is lit from the upper left.
---@param x number
---@param y number
---@param radius_x number
---@param radius_y number
---@param colors integer[] From dark to light.
---@return assets.Picture self
function Picture:ball(x, y, radius_x, radius_y, colors)
  return self:ellipse(x, y, radius_x, radius_y, function(column, row)
    local across, down = (column + 0.5 - x) / radius_x, (row + 0.5 - y) / radius_y
    local light = -0.45 * across - 0.7 * down + 0.55 * math.sqrt(math.max(0, 1 - across ^ 2 - down ^ 2))
    return palette.pick(colors, 0.5 + #colors * ((light + 0.85) / 1.85) ^ 1.6 * 0.95)
  end)
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param paint? assets.Paint
---@return assets.Picture self
function Picture:line(x1, y1, x2, y2, paint)
  x1, y1, x2, y2 = floor(x1), floor(y1), floor(x2), floor(y2)
  local steps = math.max(math.abs(x2 - x1), math.abs(y2 - y1), 1)
  for i = 0, steps do
    self:set(x1 + 0.5 + (x2 - x1) * i / steps, y1 + 0.5 + (y2 - y1) * i / steps, paint)
  end
  return self
end

---@param points number[] x, y, x, y...
---@param paint? assets.Paint
---@return assets.Picture self
function Picture:polygon(points, paint)
  for row = 0, self.height - 1 do
    local crossings, y = {}, row + 0.5
    for i = 1, #points, 2 do
      local j = (i + 1) % #points + 1
      local x1, y1, x2, y2 = points[i], points[i + 1], points[j], points[j + 1]
      if (y1 <= y) ~= (y2 <= y) then
        crossings[#crossings + 1] = floor(x1 + (x2 - x1) * (y - y1) / (y2 - y1) + 0.5)
      end
    end
    table.sort(crossings)
    for i = 1, #crossings, 2 do
      self:rectangle(crossings[i], row, crossings[i + 1] - crossings[i], 1, paint)
    end
  end
  return self
end

---Copies the set pixels of another picture, with its top left corner at x, y.
---@param source assets.Picture
---@param x number
---@param y number
---@return assets.Picture self
function Picture:stamp(source, x, y)
  x, y = floor(x), floor(y)
  return self:rectangle(x, y, source.width, source.height, function(column, row)
    return source:get(column - x, row - y)
  end)
end

---A new picture in which each set pixel is what `change` makes of it.
---@param change fun(color: integer, x: integer, y: integer): integer?
---@return assets.Picture
function Picture:map(change)
  local result = picture.new(self.width, self.height)
  result.wraps = self.wraps
  return result:fill(function(x, y)
    local color = self:get(x, y)
    return color and change(color, x, y)
  end)
end

---A new picture with a line around the shape, which needs a free pixel on each side.
---@param color? integer Ink by default.
---@return assets.Picture
function Picture:outlined(color)
  return picture.new(self.width, self.height):fill(function(x, y)
    local is_beside = self:get(x - 1, y) or self:get(x + 1, y) or self:get(x, y - 1) or self:get(x, y + 1)
    return self:get(x, y) or is_beside and (color or palette.ink)
  end)
end

---A new picture, mirrored left to right.
---@return assets.Picture
function Picture:mirrored()
  return picture.new(self.width, self.height):fill(function(x, y)
    return self:get(self.width - 1 - x, y)
  end)
end

---A new picture of a part of this one.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return assets.Picture
function Picture:cropped(x, y, width, height)
  return picture.new(width, height):stamp(self, -x, -y)
end

---Writes a PNG.
---@param path string
function Picture:save(path)
  local pixels <close> = moth.graphics.new_pixels(self.width, self.height)
  for index, color in pairs(self.colors) do
    local r, g, b, a = color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255
    pixels:set(index % self.width, index // self.width, r / 255, g / 255, b / 255, a / 255)
  end
  output.save(path, pixels:encode())
end

return picture
