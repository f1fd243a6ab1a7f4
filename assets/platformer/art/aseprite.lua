-- Saves clips as a PNG and the JSON that Aseprite exports beside one.
local output = require "common.output"
local picture = require "common.picture"

local aseprite = {}

local FRAME = [[
    { "filename": "%s %d", "frame": { "x": %d, "y": %d, "w": %d, "h": %d }, "rotated": false, "trimmed": false,
      "spriteSourceSize": { "x": 0, "y": 0, "w": %d, "h": %d }, "sourceSize": { "w": %d, "h": %d }, "duration": %d }]]
local TAG = [[      { "name": "%s", "from": %d, "to": %d, "direction": "forward"%s }]]
local SHEET = [[
{
  "frames": [
%s
  ],
  "meta": {
    "image": "%s.png",
    "format": "RGBA8888",
    "size": { "w": %d, "h": %d },
    "scale": "1",
    "frameTags": [
%s
    ]
  }
}
]]

---@class assets.Clip
---@field name string
---@field milliseconds integer For each frame.
---@field once? boolean
---@field [integer] assets.Picture

---@param name string
---@param clips assets.Clip[]
function aseprite.save(name, clips)
  local pictures, frames, tags = {}, {}, {}
  for _, clip in ipairs(clips) do
    tags[#tags + 1] = TAG:format(clip.name, #frames, #frames + #clip - 1, clip.once and ', "repeat": "1"' or "")
    for _, frame in ipairs(clip) do
      local index, w, h = #frames, frame.width, frame.height
      frames[index + 1] = FRAME:format(name, index, index % 8 * w, index // 8 * h, w, h, w, h, w, h, clip.milliseconds)
      pictures[index + 1] = frame
    end
  end
  local sheet, path = picture.new_sheet(pictures, math.min(8, #pictures)), "games/platformer/images/" .. name
  sheet:save(path .. ".png")
  local json = SHEET:format(table.concat(frames, ",\n"), name, sheet.width, sheet.height, table.concat(tags, ",\n"))
  output.save(path .. ".json", json)
end

---A clip of `count` frames, each drawn from its index, counting from 0, and its angle around the loop.
---@param name string
---@param milliseconds integer
---@param count integer
---@param draw fun(index: integer, phase: number): assets.Picture
---@return assets.Clip
function aseprite.new_clip(name, milliseconds, count, draw)
  local clip = { name = name, milliseconds = milliseconds }
  for index = 0, count - 1 do
    clip[index + 1] = draw(index, index / count * 2 * math.pi)
  end
  return clip
end

return aseprite
