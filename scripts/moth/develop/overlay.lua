-- The F1 overlay: where a frame's time goes, and the collision boxes.
local collision = require "moth.native.collision"

local overlay = {}

local BODY_COLORS = { solid = { 1, 0.3, 0.3 }, sensor = { 0.3, 1, 0.4 }, one_way = { 0.4, 0.7, 1 } }

local worlds, bodies, stats = {}, {}, {}

---Outlines the bodies that drawing can reach now.
---@param graphics moth.graphics
local function outline_bodies(graphics)
  local x, y, width, height = graphics.get_visible()
  for _, world in ipairs(collision.get_worlds(worlds)) do
    for _, body in ipairs(world:query_box(x, y, width, height, bodies)) do
      graphics.set_color(table.unpack(BODY_COLORS[body:get_kind()]))
      graphics.rectangle("line", body:get_box())
    end
  end
  worlds, bodies = {}, {} -- or they would keep a dropped world alive
end

---Draws into the game's own frame, at its end, under each viewport that the frame used.
---@param run moth.internal.Run
function overlay.draw_boxes(run)
  local graphics = run.require "moth.graphics"
  local views = run.require("moth.native.renderer").get_frame_viewports()
  graphics.set_canvas()
  graphics.set_clip()
  graphics.set_shader()
  graphics.set_blend "alpha"
  graphics.set_line_width(0)
  graphics.set_depth(1e30)
  for index = 1, math.max(1, #views) do
    graphics.set_viewport(views[index])
    outline_bodies(graphics)
  end
end

---@param pen moth.internal.Pen
---@param tools moth.internal.Tools
---@param newest integer
---@param x number
---@param width number
local function draw_graph(pen, tools, newest, x, width)
  local height, count = 3 * pen.line, tools.GRAPH_FRAMES
  for i = 1, count do
    local seconds = tools.frame_times[(newest + i) % count + 1] or 0
    local bar = math.min(height, seconds * 30 * height) -- the top is 1/30 s
    pen:fill(seconds > 0.02 and "bad" or "good", x + (i - 1) * width / count, pen.y + height - bar, width / count, bar)
  end
  pen:fill("faint", x, pen.y + height / 2, width, 1)
end

---@param pen moth.internal.Pen
---@param session moth.internal.Session
---@param tools moth.internal.Tools
function overlay.draw(pen, session, tools)
  local timings = session.timings
  pen.graphics.get_stats(stats)
  local rows = {
    { "frames a second", ("%.0f"):format(session.run.state.fps) },
    { "update", ("%.2f ms"):format(timings.update * 1000) },
    { "draw", ("%.2f ms"):format(timings.draw * 1000) },
    { "collector", ("%.2f ms"):format(timings.collector * 1000) },
    { "draw calls", tostring(stats.draw_calls) },
    { "sprites (culled)", ("%d (%d)"):format(stats.sprites, stats.culled) },
    { "Lua memory", ("%.1f MB"):format(collectgarbage "count" / 1024) },
  }
  local margin, width = pen.line // 2, 14 * pen.line
  local left = pen.width - width - 2 * margin
  pen:fill("panel", left - margin, margin, width + 2 * margin, (#rows + 3) * pen.line + 3 * margin)
  for index, row in ipairs(rows) do
    pen.y = 2 * margin + (index - 1) * pen.line
    pen:write("faint", row[1], left)
    pen.y = 2 * margin + (index - 1) * pen.line
    pen:write("text", row[2], left + 8 * pen.line)
  end
  pen.y = 3 * margin + #rows * pen.line
  draw_graph(pen, tools, session.frame_count, left, width)
end

return overlay
