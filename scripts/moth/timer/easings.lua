-- Curves from 0 to 1, by name. Each is written easing in, and mirrored for its other two forms.

---@alias moth.Ease
---| "linear"
---| "in_quad" | "out_quad" | "in_out_quad"
---| "in_cubic" | "out_cubic" | "in_out_cubic"
---| "in_sine" | "out_sine" | "in_out_sine"
---| "in_back" | "out_back" | "in_out_back"
---| "in_elastic" | "out_elastic" | "in_out_elastic"
---| "in_bounce" | "out_bounce" | "in_out_bounce"

local OVERSHOOT = 1.70158 -- by a tenth

local curves = {}

function curves.quad(t)
  return t * t
end

function curves.cubic(t)
  return t * t * t
end

function curves.sine(t)
  return 1 - math.cos(t * math.pi / 2)
end

function curves.back(t)
  return t * t * ((OVERSHOOT + 1) * t - OVERSHOOT)
end

function curves.elastic(t)
  return (1024 ^ t - 1) / 1023 * math.cos((1 - t) * math.pi / 0.15)
end

-- Three hops, each twice as long as the last, and half of a fourth.
function curves.bounce(t)
  local time, half = t * 11, 0.5
  while time > 2 * half and half < 4 do
    time, half = time - 2 * half, half * 2
  end
  return time * (2 * half - time) / 16
end

---@type table<string, fun(t: number): number>
local easings = {}

function easings.linear(t)
  return t
end

for name, curve in pairs(curves) do
  easings["in_" .. name] = curve
  easings["out_" .. name] = function(t)
    return 1 - curve(1 - t)
  end
  easings["in_out_" .. name] = function(t)
    return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2
  end
end

return easings
