-- The figures and their keys. The ball's speed is measured by the clock on the wall, which only drawing may read.
local graphics = moth.graphics

local MEASURING_SECONDS = 1
local COLUMN_WIDTH = 184

local large = { font = graphics.load_font(nil, 22) }
local small = { font = graphics.load_font(nil, 14) }
local centre = { font = small.font, width = 960, align = "center" }

local start_time, start_distance, measured = moth.clock.get_real_time(), 0, "…"

local function measure(ball)
  local seconds = moth.clock.get_real_time() - start_time
  if seconds >= MEASURING_SECONDS then
    measured = ("%.0f px/s"):format((ball.distance - start_distance) / seconds)
    start_time, start_distance = start_time + seconds, ball.distance
  end
end

local function draw_column(index, value, caption)
  local x = 32 + (index - 1) * COLUMN_WIDTH
  graphics.set_color(1, 0.83, 0.37)
  graphics.text(value, x, 8, large)
  graphics.set_color(0.62, 0.72, 0.85)
  graphics.text(caption, x, 37, small)
end

local hud = {}

function hud.draw(room)
  measure(room.ball)
  graphics.set_color(0.04, 0.04, 0.11, 0.9)
  graphics.rectangle("fill", 0, 0, 960, 62)
  graphics.rectangle("fill", 0, 512, 960, 28)
  draw_column(1, ("%d"):format(room.gems:get_count()), "sprites   ↑ ↓")
  draw_column(2, tostring(moth.window.get_max_fps() or "none"), "frame cap   ← →")
  draw_column(3, ("× %g"):format(moth.clock.get_speed()), "game speed   Z X")
  draw_column(4, ("%.0f"):format(moth.clock.get_fps()), "frames a second")
  draw_column(5, measured, "ball, in real time")
  graphics.text(
    "Lower the frame cap: the picture gets choppy, and the ball is just as fast.      Pad: D-pad and shoulders",
    0,
    518,
    centre
  )
end

return hud
