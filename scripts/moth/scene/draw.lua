-- Drawing a scene.
local graphics = require "moth.graphics"
local state = require "moth.game.state"

local draw_image, set_color, set_depth = graphics.draw, graphics.set_color, graphics.set_depth
local PI, TURN = math.pi, 2 * math.pi

local draw = {}

---@param objects moth.internal.Object[]
---@param turning moth.internal.Object[]
---@param lag number How much of the last tick's motion is still to be shown.
local function draw_objects(objects, turning, lag)
  local current_depth = 0
  for i = 1, #objects do
    local object = objects[i]
    if not object._is_removed and object.visible ~= false then
      local x, y, angle, depth = object.x, object.y, object.angle, object.depth or 0
      x, y = x + (object._previous_x - x) * lag, y + (object._previous_y - y) * lag
      if angle then
        local previous = object._previous_angle
        if previous then
          angle = angle + ((previous - angle + PI) % TURN - PI) * lag
        elseif previous == nil then
          turning[#turning + 1], object._previous_angle = object, false
        end
      end
      if depth ~= current_depth then
        current_depth = depth == "y" and y or depth --[[@as number]]
        set_depth(current_depth)
      end
      local color, custom = object.color, object.draw
      if color then
        set_color(color[1], color[2], color[3], color[4])
      end
      if custom then
        custom(object, x, y, angle or 0)
        set_depth(current_depth)
      else
        local animator = object.animator
        local image = animator and animator:get_frame() or object.image
        if image then
          local scale_x, scale_y, origin_x, origin_y = object.scale_x, object.scale_y, object.origin_x, object.origin_y
          if angle or scale_x or scale_y or origin_x or origin_y then
            draw_image(image, x, y, angle, scale_x, scale_y or 1, origin_x, origin_y)
          else
            draw_image(image, x, y)
          end
        end
      end
      if color or custom then
        set_color(1, 1, 1, 1)
      end
    end
  end
end

---@param view moth.Viewport?
local function reset_pen(view)
  graphics.set_viewport(view)
  set_color(1, 1, 1, 1)
  set_depth(0)
end

---What follows lies on top of all that came before, because depth sorts only within one clip.
---@param view moth.Viewport?
local function begin_layer(view)
  local x, y, width, height = graphics.get_clip()
  graphics.set_clip(0, 0, 0, 0)
  if x then
    graphics.set_clip(x, y, width, height)
  else
    graphics.set_clip()
  end
  reset_pen(view)
end

---A scene that sat out the last tick is drawn where it stopped.
---@param scene moth.internal.Scene
---@return number
local function get_alpha(scene)
  return scene._tick == state.tick and state.alpha or 1
end
draw.get_alpha = get_alpha

---@param scene moth.internal.Scene
---@param view moth.Viewport?
function draw.world(scene, view)
  local alpha = get_alpha(scene)
  begin_layer(view)
  if scene.draw then
    scene:draw(alpha)
    reset_pen(view)
  end
  draw_objects(scene._objects, scene._turning, 1 - alpha)
  begin_layer(nil)
end

---@param scene moth.internal.Scene
function draw.scene(scene)
  draw.world(scene, scene.viewport)
  if scene.draw_screen then
    scene:draw_screen(get_alpha(scene))
    begin_layer(nil)
  end
end

return draw
