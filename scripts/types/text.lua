---@meta

---@class moth.graphics
local graphics = {}

---@class moth.FontOptions
---@field smooth? boolean False draws hard-edged glyphs, for pixel art. True by default.
---@field line_height? number Pixels from one line to the next; the font's own by default.

---@class moth.TextOptions
---@field font? moth.Font The current one by default.
---@field width? number Wraps lines at this width, and aligns them within it.
---@field align? "left"|"center"|"right" Without a `width`, about `x`.
---@field angle? number About the origin.
---@field scale? number Enlarges the glyphs like an image, after wrapping; 1 by default.
---@field origin_x? number The point of the text that lies at `x`, `y`, from where that would otherwise be.
---@field origin_y? number

---A font file at one size.
---@class moth.Font
local Font = {}

---The size of the box that `graphics.text` fills.
---@param text string|number
---@param width? number To wrap at.
---@return integer width
---@return integer height
function Font:measure(text, width) end

---@return integer pixels
function Font:get_line_height() end

---@return integer pixels From the top of a line.
function Font:get_baseline() end

---Characters that this font lacks come from the first of these that has them.
---@param fonts moth.Font[] At most 16.
function Font:set_fallbacks(fonts) end

function Font:release() end

---Loads a TrueType or OpenType font. The same arguments give the same font, so it may be called every frame.
---@param path string|nil Nil for the built-in font, DejaVu Sans.
---@param size number In pixels, from 1 to 1024; rounded.
---@param options? moth.FontOptions
---@return moth.Font
function graphics.load_font(path, size, options) end

---Chooses the font for text that names none. Unlike the colour, it lasts from frame to frame.
---@param font? moth.Font Nil for the built-in one at 16 pixels.
function graphics.set_font(font) end

---@return moth.Font
function graphics.get_font() end

---Draws UTF-8 text in the current colour, with its top left at (x, y).
---@param text string|number
---@param x number
---@param y number
---@param options? moth.TextOptions
function graphics.text(text, x, y, options) end
