-- Reads Aseprite's JSON sprite sheets, and reloads them in place.
local assets = require "moth.native.assets"
local files = require "moth.files"
local graphics = require "moth.graphics"
local native_frames = require "moth.native.frames"
local node = require "moth.support.node"

local aseprite = {}

local SIZE_LIMIT = 16384
local FRAME_LIMIT = 65536
-- Tags may overlap, so their frames are counted apart from the sheet's.
local TAGGED_FRAME_LIMIT = 1000000
local UNTAGGED = "default"

local DIRECTIONS = {
  forward = { mode = "loop" },
  reverse = { mode = "loop", is_reversed = true },
  pingpong = { mode = "ping_pong" },
  pingpong_reverse = { mode = "ping_pong", is_reversed = true },
}

---@class moth.internal.Tag
---@field first integer
---@field last integer
---@field mode moth.ClipMode
---@field passes? integer

---@class moth.internal.Sheet
---@field path string
---@field clips table<string, moth.Clip>
---@field frames moth.Image[]
---@field tags table<string, moth.internal.Tag> As last read.
---@field milliseconds number[] As last read.

---`meta.image` is often the path that the picture had on the artist's machine.
---@param meta moth.internal.Node
---@return string path
local function find_picture(meta)
  local named = meta:string("image", "")
  local own_name = meta.path:match("[^/]*$"):gsub("%.[^.]*$", "")
  local first
  for _, name in ipairs { named, named:reverse():match("^[^/\\]*"):reverse(), own_name .. ".png" } do
    local is_inside, path = pcall(files.resolve, name, meta.path)
    if name ~= "" and is_inside then
      if files.is_file(path) then
        return path
      end
      first = first or path
    end
  end
  return first or own_name .. ".png"
end

---@param frame moth.internal.Node
---@param picture moth.Image
---@return moth.Image
local function cut_frame(frame, picture)
  if frame:boolean("rotated", false) then
    frame:fail "rotated frames are not supported"
  end
  local area = frame:wrap(frame.raw.frame or frame:refuse("frame", "a table"), "frame")
  local x, y = area:integer("x", nil, 0), area:integer("y", nil, 0)
  local width, height = area:integer("w", nil, 1), area:integer("h", nil, 1)
  local picture_width, picture_height = picture:get_size()
  if x + width > picture_width or y + height > picture_height then
    frame:fail("it lies outside the picture, which is %dx%d", picture_width, picture_height)
  end
  local trim, size = frame:child "spriteSourceSize", frame:child "sourceSize"
  -- The "inner padding" option puts a border inside the frame, which the trimmed size leaves out.
  local inner_width = math.min(trim:integer("w", width, 1), width)
  local inner_height = math.min(trim:integer("h", height, 1), height)
  x, y = x + (width - inner_width) // 2, y + (height - inner_height) // 2
  local left, top = trim:integer("x", 0, 0, SIZE_LIMIT), trim:integer("y", 0, 0, SIZE_LIMIT)
  local margins = {
    offset = { left, top },
    size = {
      math.max(size:integer("w", 0, 0, SIZE_LIMIT), left + inner_width),
      math.max(size:integer("h", 0, 0, SIZE_LIMIT), top + inner_height),
    },
  }
  return frame:attempt(picture.new_region, picture, x, y, inner_width, inner_height, margins)
end

---@param meta moth.internal.Node
---@param count integer Frames in the sheet.
---@return table<string, moth.internal.Tag>
local function read_tags(meta, count)
  local tags, total = {}, 0
  for tag in meta:each("frameTags", "tag") do
    local first = tag:integer("from", nil, 0, count - 1) + 1
    local last = tag:integer("to", nil, first - 1, count - 1) + 1
    local direction, passes = tag:enum("direction", "forward", DIRECTIONS), tag:integer("repeat", 0, 0)
    total = total + last - first + 1
    if total > TAGGED_FRAME_LIMIT then
      tag:fail("the tags hold more frames than the limit of %d", TAGGED_FRAME_LIMIT)
    elseif direction.is_reversed then
      first, last = last, first
    end
    local name = tag:string "name"
    tags[name] = tags[name]
      or { first = first, last = last, mode = direction.mode, passes = passes > 0 and passes or nil }
  end
  return total > 0 and tags or { [UNTAGGED] = { first = 1, last = count, mode = "loop" } }
end

---@param list any[]
---@param count integer
local function truncate(list, count)
  for i = #list, count + 1, -1 do
    list[i] = nil
  end
end

---What the game has added to the clip stays, and so does a mode that it has set, unless the tag's own has changed.
---@param sheet moth.internal.Sheet
---@param name string
---@param tag moth.internal.Tag
local function update_clip(sheet, name, tag)
  local old, clip = sheet.tags[name], sheet.clips[name] or {}
  if not (old and sheet.clips[name] and old.mode == tag.mode and old.passes == tag.passes) then
    clip.mode, clip.passes = tag.mode, tag.passes
  end
  local frames, durations, count = clip.frames or {}, clip.durations or {}, 0
  for i = tag.first, tag.last, tag.first <= tag.last and 1 or -1 do
    count = count + 1
    frames[count], durations[count] = sheet.frames[i], sheet.milliseconds[i] / 1000
  end
  truncate(frames, count)
  truncate(durations, count)
  clip.frames, clip.durations = not clip.facings and frames or nil, not clip.duration and durations or nil
  sheet.clips[name] = clip
end

---Reads the whole file before changing anything.
---@param sheet moth.internal.Sheet
local function read(sheet)
  local root = node.load(sheet.path, nil, true)
  local meta, list = root:child "meta", root:child("frames").raw
  if #list == 0 then
    root:fail "there are no frames; expected a sprite sheet's JSON data, as Aseprite exports it"
  elseif #list > FRAME_LIMIT then
    root:fail("there are more frames than the limit of %d", FRAME_LIMIT)
  end
  local picture = root:attempt(graphics.load_image, find_picture(meta))
  local frames, milliseconds = {}, {}
  for i, raw in ipairs(list) do
    local frame = root:wrap(raw, "frame", i)
    frames[i], milliseconds[i] = cut_frame(frame, picture), frame:number("duration", 100, 0.001)
  end
  local tags = read_tags(meta, #list)

  for i, frame in ipairs(frames) do
    sheet.frames[i] = native_frames.replace(sheet.frames[i], frame)
  end
  truncate(sheet.frames, #list)
  sheet.milliseconds = milliseconds
  for name, tag in pairs(tags) do
    update_clip(sheet, name, tag)
  end
  sheet.tags = tags
end

---By path. A sheet lasts as long as the game, because the game may keep any one part of it.
---@type table<string, moth.internal.Sheet>
local sheets = {}

---@param path string Resolved.
---@return table<string, moth.Clip> clips
---@return moth.Image[] frames
function aseprite.load(path)
  local sheet = sheets[path]
  if not sheet then
    sheet = { path = path, clips = {}, frames = {}, tags = {}, milliseconds = {} }
    read(sheet)
    sheets[path] = sheet
    assets.watch(sheet, path, read)
  end
  return sheet.clips, sheet.frames
end

return aseprite
