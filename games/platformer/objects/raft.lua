-- A moving platform. In Tiled it is a line: the raft goes from its first point to its last, and back.
local Raft = moth.object.new_class()
Raft.response = "push"
Raft.image, Raft.origin_x, Raft.origin_y = moth.graphics.load_image "images/raft.png", 25, 1

function Raft:load(placed)
  local points = placed.points
  self:teleport(points[1], points[2])
  self:set_body(-24, 0, 48, 6, { kind = "one_way", layer = "things", mask = "hero" })
  local far_end = { x = points[#points - 1], y = points[#points] }
  self:tween(self, placed.properties.seconds or 4, far_end, { mode = "ping_pong", ease = "in_out_sine" })
end

return Raft
