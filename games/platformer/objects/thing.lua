-- What the game's objects share. Each stands on its x, y: that is the middle of its feet.
local Thing = moth.object.new_class()

---Shows an Aseprite sheet's clips, standing on the bottom row of each frame.
---@param clips table<string, moth.Clip>
---@param state string
function Thing:animate(clips, state)
  self.animator = moth.animation.new(clips, state)
  local width, height = self.animator:get_frame():get_size()
  self.origin_x, self.origin_y = width / 2, height - 1
end

---Gives it a box that blocks nothing. Only the hero meets it, so the hero is what `on_contact` gets.
---@param width number
---@param height number
---@param mask? string What else it meets when it moves.
function Thing:set_sensor(width, height, mask)
  self:set_body(-width / 2, -height, width, height, { kind = "sensor", layer = "things", mask = mask or "hero" })
end

return Thing
