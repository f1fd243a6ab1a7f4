-- The one palette of every example game: ramps from dark to light, which lean blue in shadow and yellow in light.
-- A colour is an integer, 0xRRGGBBAA.

---@param ... integer 0xRRGGBB
---@return integer[]
local function ramp(...)
  local colors = { ... }
  for i, rgb in ipairs(colors) do
    colors[i] = rgb << 8 | 0xff
  end
  return colors
end

local palette = {
  night = ramp(0x0b0a1c, 0x15142e, 0x1f2247, 0x2c3566, 0x3f5289, 0x6480b3, 0x9db8d9, 0xdcebf5),
  moss = ramp(0x10282f, 0x17443f, 0x226650, 0x3f8f5c, 0x7dbf66, 0xc9e88a),
  bark = ramp(0x241626, 0x3d2433, 0x5c3741, 0x855250, 0xb37d62, 0xdbb084),
  ember = ramp(0x6e1f3a, 0xb0333f, 0xe3603c, 0xf89c3f, 0xffd45e, 0xfff5c0),
  plum = ramp(0x26153f, 0x44215e, 0x6e3382, 0xa44f9e, 0xdc7fb4, 0xf9bfd0),
  aqua = ramp(0x123350, 0x185a75, 0x21909b, 0x4cccc0, 0xb0f5e0),
  stone = ramp(0x2a2838, 0x434258, 0x64657e, 0x9092a6, 0xc4c4cf),
  ink = 0x0b0a1cff,
  cream = 0xf6e7cbff,
  white = 0xffffffff,
}

---A colour at an opacity from 0 to 1.
---@param color integer
---@param alpha number
---@return integer
function palette.fade(color, alpha)
  return color & ~0xff | math.floor(alpha * 255 + 0.5)
end

---The step of a ramp nearest to `level`, which may lie beyond either end.
---@param colors integer[]
---@param level number 1 is the darkest.
---@return integer
function palette.pick(colors, level)
  return colors[math.max(1, math.min(#colors, math.floor(level + 0.5)))]
end

return palette
