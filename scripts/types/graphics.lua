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

---Draws an image with its origin at (x, y), scaled and turned about that point.
---@param image moth.Image
---@param x? number 0 by default.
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

---Sets the width of lines and outlines. They are never thinner than one pixel of the screen.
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
function graphics.rectangle(mode, x, y, width, height) end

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
