---@meta moth.graphics

---Images, shapes and text, batched for you. Each frame starts opaque black, with colour white, depth 0, line width 1,
---alpha blending, and no viewport, canvas, shader or clip.
---@class moth.graphics
local graphics = {}

---@alias moth.Filter "nearest"|"linear"
---@alias moth.DrawMode "fill"|"line"
---@alias moth.BlendMode "alpha"|"add"|"subtract"|"multiply"|"screen"|"replace"

---@class moth.ImageOptions
---@field filter? moth.Filter conf.lua's by default.

---@class moth.LoadImageOptions
---@field filter? moth.Filter conf.lua's by default.
---@field color_key? number[] `{ r, g, b }`, 0 to 1: this colour becomes transparent.

---@class moth.RegionOptions
---@field offset? integer[] `{ x, y }`: the margin that a packer trimmed from the left and the top.
---@field size? integer[] `{ width, height }` before trimming.

---@class moth.Stats
---@field draw_calls integer
---@field sprites integer Images, tiles and glyphs drawn. Shapes are not counted.
---@field culled integer Those skipped because they were out of sight.

---A picture that can be drawn: a whole file, or a region of one.
---@class moth.Image
local Image = {}

---@return integer width
---@return integer height
function Image:get_size() end

---A part of this image, sharing its pixels and following its reloads.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param options? moth.RegionOptions Restores transparent margins.
---@return moth.Image
function Image:new_region(x, y, width, height, options) end

---Cuts the image into cells, row by row. What is left over at the right and the bottom is ignored.
---@param width integer Of a cell.
---@param height integer
---@return moth.Image[]
function Image:new_grid(width, height) end

---Frees the image now. Its regions, and draws already made, are not affected.
function Image:release() end

---An image that can be drawn into.
---@class moth.Canvas: moth.Image
local Canvas = {}

---Reads back what the canvas holds.
---@return moth.Pixels
function Canvas:capture() end

---A game's own fragment shader, with the values of its uniforms.
---@class moth.Shader
local Shader = {}

---Sets a uniform for the draws that follow. Those already made keep the value that they had.
---@param name string
---@param ... number|boolean|table|moth.Image Numbers, or lists of them; an image or a canvas for a `sampler2D`.
function Shader:set(name, ...) end

---Frees the shader now. Draws already made are not affected.
function Shader:release() end

---@class moth.PoolOptions
---@field bounds? number[] `{ x, y, width, height }`; the screen by default.
---@field edges? "none"|"bounce"|"wrap"|"remove" What happens at the bounds; "none" by default.
---@field gravity? number[] `{ x, y }`, in pixels a second each second.
---@field drag? number Speed falls to about a third in `1 / drag` seconds.
---@field centered? boolean A sprite's position is its centre, not its top left.
---@field colors? number[][] Up to 16 tints, `{ r, g, b, a }`, that a sprite passes through over its lifetime.
---@field scales? number[] Up to 16 scales that a sprite passes through over its lifetime.

---@class moth.SpriteOptions
---@field image moth.Image
---@field x? number
---@field y? number
---@field vx? number Pixels a second.
---@field vy? number
---@field angle? number About its position.
---@field spin? number Radians a second.
---@field scale? number
---@field color? number[] `{ r, g, b, a }`.
---@field lifetime? number Seconds until it is removed.

---Sprites kept and moved in C, for bullets, particles and crowds.
---@class moth.Pool
local Pool = {}

---Adds a sprite, on top of the others. The table is not kept, so one can be used again and again.
---@param sprite moth.SpriteOptions
---@return integer id Never used twice in one pool.
function Pool:add(sprite) end

---@param dt number
function Pool:update(dt) end

---Draws the sprites between their last two positions, with the current colour, depth, blend mode and shader.
---@param alpha? number 0 to 1; the frame's own by default.
function Pool:draw(alpha) end

---@return integer
function Pool:get_count() end

---Whether the sprite is gone. Other calls raise an error for one that is.
---@param id integer
---@return boolean
function Pool:is_removed(id) end

---@param id integer
---@return number x
---@return number y
function Pool:get_position(id) end

---Moves a sprite at once, with no interpolation.
---@param id integer
---@param x number
---@param y number
function Pool:set_position(id, x, y) end

---@param id integer
---@return number vx
---@return number vy
function Pool:get_velocity(id) end

---@param id integer
---@param vx number
---@param vy number
function Pool:set_velocity(id, vx, vy) end

---The sprites whose boxes, scaled but not turned, overlap this one, oldest first.
---@param x number
---@param y number
---@param width number
---@param height number
---@param list? integer[] A table to refill.
---@return integer[] ids
function Pool:query_box(x, y, width, height, list) end

---@param id integer
function Pool:remove(id) end

---Removes every sprite.
function Pool:clear() end

---Frees the pool now.
function Pool:release() end

---Loads a PNG, BMP, PCX or JPEG. The same path and options give the same image, so it may be called every frame.
---@param path string
---@param options? moth.LoadImageOptions
---@return moth.Image
function graphics.load_image(path, options) end

---Makes an image from a copy of the pixels.
---@param pixels moth.Pixels
---@param options? moth.ImageOptions
---@return moth.Image
function graphics.new_image(pixels, options) end

---Makes a transparent canvas. It keeps what is drawn into it, in any callback.
---@param width integer
---@param height integer
---@param options? moth.ImageOptions
---@return moth.Canvas
function graphics.new_canvas(width, height, options) end

---@param options? moth.PoolOptions
---@return moth.Pool
function graphics.new_pool(options) end

---Compiles a GLSL file that defines `vec4 shade(vec2 uv, vec4 color)`. Each call makes a shader with its own uniforms.
---@param path string
---@return moth.Shader
function graphics.load_shader(path) end

---Draws what follows through a shader, or, given nil, without one again.
---@param shader? moth.Shader
function graphics.set_shader(shader) end

---@return moth.Shader?
function graphics.get_shader() end

---Passes what the screen or canvas holds so far through a shader, within the clip and the viewport's box.
---@param shader moth.Shader
function graphics.apply_shader(shader) end

---Draws an image with its origin at (x, y), scaled and turned about that point.
---@param image moth.Image
---@param x? number With only an image, it is drawn at (0, 0).
---@param y? number
---@param angle? number Radians, clockwise.
---@param scale_x? number Negative flips.
---@param scale_y? number `scale_x` by default.
---@param origin_x? number In the image's own pixels; its top left by default.
---@param origin_y? number
function graphics.draw(image, x, y, angle, scale_x, scale_y, origin_x, origin_y) end

---Fills the canvas or the screen, within the clip and the viewport's box. With no arguments, transparent black.
---@param r? number
---@param g? number
---@param b? number
---@param a? number 1 by default.
function graphics.clear(r, g, b, a) end

---Sets the colour of shapes and text, and the tint of images. Values are clamped to 0 to 1.
---@param r number
---@param g number
---@param b number
---@param a? number 1 by default.
function graphics.set_color(r, g, b, a) end

---@return number r
---@return number g
---@return number b
---@return number a
function graphics.get_color() end

---@param mode moth.BlendMode
function graphics.set_blend(mode) end

---@return moth.BlendMode
function graphics.get_blend() end

---Larger is nearer, and equal depths keep call order. Depth sorts within one viewport, canvas and clip; later ones
---lie on top.
---@param z number
function graphics.set_depth(z) end

---@return number z
function graphics.get_depth() end

---Limits drawing to a box, in the pixels of the screen or canvas whatever the viewport. No arguments lift the limit.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function graphics.set_clip(x, y, width, height) end

---Returns nil when there is no clip.
---@return number? x
---@return number? y
---@return number? width
---@return number? height
function graphics.get_clip() end

---Draws in the world that `view` shows at this moment, or, given nil, on the screen again.
---@param view? moth.Viewport
---@param parallax_x? number How fast what follows scrolls: 1, the default, with the world; 0 not at all.
---@param parallax_y? number `parallax_x` by default.
function graphics.set_viewport(view, parallax_x, parallax_y) end

---Returns nil when drawing on the screen.
---@return moth.Viewport? view
---@return number? parallax_x
---@return number? parallax_y
function graphics.get_viewport() end

---The box that drawing can reach now, in the coordinates that drawing uses: with the viewport and its parallax.
---@return number x
---@return number y
---@return number width
---@return number height
function graphics.get_visible() end

---Draws into a canvas, or, given nil, on the screen again.
---@param canvas? moth.Canvas
function graphics.set_canvas(canvas) end

---@return moth.Canvas?
function graphics.get_canvas() end

---Sets the width of lines and outlines. They are never thinner than one pixel of the screen, so 0 gives a
---hairline at any zoom.
---@param width number
function graphics.set_line_width(width) end

---@return number width
function graphics.get_line_width() end

---Fills the 1 by 1 square whose top left is (x, y).
---@param x number
---@param y number
function graphics.point(x, y) end

---Draws a line through two or more points, both ends included.
---@param ... number|number[] x1, y1, x2, y2 and so on, or one list of them.
function graphics.line(...) end

---An outline lies inside the box.
---@param mode moth.DrawMode
---@param x number
---@param y number
---@param width number
---@param height number
---@param radius? number Rounds the corners, by at most half of the shorter side.
function graphics.rectangle(mode, x, y, width, height, radius) end

---An outline lies inside the radius.
---@param mode moth.DrawMode
---@param x number The centre.
---@param y number
---@param radius number
function graphics.circle(mode, x, y, radius) end

---Draws a polygon of three or more points. It may be concave, or cross itself.
---@param mode moth.DrawMode
---@param ... number|number[] x1, y1, x2, y2 and so on, or one list of them.
function graphics.polygon(mode, ...) end

---What this frame holds so far, at the logical size.
---@return moth.Pixels
function graphics.capture() end

---The counts of the last finished frame, without the final scaling.
---@param stats? table A table to refill.
---@return moth.Stats
function graphics.get_stats(stats) end

return graphics
