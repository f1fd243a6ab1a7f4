-- Draws a model made of boxes and balls as a sprite, seen from above and in front. Turning one model is what keeps
-- eight facings alike. In a model, x is forwards, y to the right and z up.
local palette = require "common.palette"
local picture = require "common.picture"

local solids = {}

local SIN, COS = 0.66, 0.75 -- of the angle at which the camera looks down
local LIGHT = { -0.5, 0.22, 0.84 }

---@class assets.Solid
---@field box? number[] The centre's x, y and z, then half the size along each.
---@field ball? number[] Likewise.
---@field colors integer[]
---@field shade? fun(x: number, y: number, z: number): number Steps to add at a point of the surface.

---@return number? distance
---@return number[] normal
local function meet_box(box, from, along)
  local near, far, axis = -math.huge, math.huge, 1
  for i = 1, 3 do
    local a, b = (box[i] - box[i + 3] - from[i]) / along[i], (box[i] + box[i + 3] - from[i]) / along[i]
    if a > b then
      a, b = b, a
    end
    if a > near then
      near, axis = a, i
    end
    far = math.min(far, b)
    if near >= far then
      return nil, from
    end
  end
  local normal = { 0, 0, 0 }
  normal[axis] = along[axis] > 0 and -1 or 1
  return near, normal
end

---@return number? distance
---@return number[] normal
local function meet_ball(ball, from, along)
  local a, b, c = 0, 0, -1
  for i = 1, 3 do
    local start, step = (from[i] - ball[i]) / ball[i + 3], along[i] / ball[i + 3]
    a, b, c = a + step * step, b + start * step, c + start * start
  end
  if b * b < a * c then
    return nil, from
  end
  local distance, normal = (-b - math.sqrt(b * b - a * c)) / a, {}
  for i = 1, 3 do
    normal[i] = (from[i] + along[i] * distance - ball[i]) / ball[i + 3]
  end
  return distance, normal
end

---Where a point of a model lands, relative to the model's origin.
---@param x number
---@param z number
---@param angle number
---@return number across
---@return number down
function solids.project(x, z, angle)
  return x * math.cos(angle), x * math.sin(angle) * SIN - z * COS
end

---@param model assets.Solid[]
---@param angle number Clockwise from facing right.
---@param size integer Of the square picture.
---@param ground integer The row of the model's origin.
---@return assets.Picture
function solids.draw(model, angle, size, ground)
  local cos, sin = math.cos(angle + 1e-6), math.sin(angle + 1e-6) -- so that no ray is parallel to a face
  local function turn(x, y, z)
    return { x * cos + y * sin, y * cos - x * sin, z }
  end
  local along, light = turn(0, -COS, -SIN), turn(table.unpack(LIGHT))
  local sprite = picture.new(size, size):fill(function(x, y)
    local down = y + 0.5 - ground
    local from, nearest, found, normal = turn(x + 0.5 - size / 2, down * SIN, -down * COS), math.huge, nil, along
    for _, solid in ipairs(model) do
      local distance, facing = (solid.box and meet_box or meet_ball)(solid.box or solid.ball, from, along)
      if distance and distance < nearest and from[3] + along[3] * distance >= 0 then
        nearest, found, normal = distance, solid, facing
      end
    end
    if found then
      local level = 2.2 + 2.3 * (normal[1] * light[1] + normal[2] * light[2] + normal[3] * light[3])
      local px, py, pz = from[1] + along[1] * nearest, from[2] + along[2] * nearest, from[3] + along[3] * nearest
      return palette.pick(found.colors, level + (found.shade and found.shade(px, py, pz) or 0))
    end
  end)
  return sprite:outlined()
end

return solids
