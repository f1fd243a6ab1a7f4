---@meta moth.collision

---Boxes that block and sense each other. Boxes that only touch do not overlap.
---@class moth.collision
local collision = {}

---What a body is to the others that move into it.
---@alias moth.BodyKind
---| "solid" # Blocks from every side.
---| "sensor" # Blocks nothing, and is reported as a contact.
---| "one_way" # Blocks only what comes down on its top.

---What a moving body does about the bodies in its way.
---@alias moth.Response
---| "slide" # Keeps the part of the move that runs along the obstacle.
---| "stop" # Ends the move at the first obstacle.
---| "bounce" # Reflects the rest of the move.
---| "cross" # Passes through everything, and reports it.
---| "push" # Goes the whole way as a moving platform: carries riders and pushes what is pushable.

---A layer's name, or a list of them.
---@alias moth.Mask string|string[]

---@class moth.BodyOptions
---@field kind? moth.BodyKind "solid" by default.
---@field owner? any What `get_owner` returns.
---@field layer? string Any name; "default" by default. A world has at most 64 layers.
---@field mask? moth.Mask The layers that this body meets when it moves; all of them by default.
---@field pushable? boolean Whether platforms move it. By default they do once it has slid, stopped or bounced.

---@param x1 number
---@param y1 number
---@param width1 number
---@param height1 number
---@param x2 number
---@param y2 number
---@param width2 number
---@param height2 number
---@return boolean
function collision.overlaps(x1, y1, width1, height1, x2, y2, width2, height2) end

---@return moth.World
function collision.new_world() end

---A set of bodies with a spatial index, which needs no tuning.
---@class moth.World
local World = {}

---Adds a body, which stays until it is removed.
---@param x number
---@param y number
---@param width number Positive.
---@param height number Positive.
---@param options? moth.BodyOptions
---@return moth.Body
function World:add(x, y, width, height, options) end

---The bodies that overlap a box, oldest first.
---@param x number
---@param y number
---@param width number
---@param height number
---@param list? moth.Body[] A table to refill.
---@param mask? moth.Mask Only bodies on these layers.
---@return moth.Body[] bodies
function World:query_box(x, y, width, height, list, mask) end

---The bodies that hold a point, oldest first. A box holds its left and top edges, but not the other two.
---@param x number
---@param y number
---@param list? moth.Body[] A table to refill.
---@param mask? moth.Mask Only bodies on these layers.
---@return moth.Body[] bodies
function World:query_point(x, y, list, mask) end

---The bodies that a line segment passes through, nearest first, and where it meets the first of them.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param list? moth.Body[] A table to refill.
---@param mask? moth.Mask Only bodies on these layers.
---@return moth.Body[] bodies
---@return number x `x2` when it meets nothing.
---@return number y
---@return integer normal_x Both are 0 when it meets nothing, or starts inside the body.
---@return integer normal_y
function World:raycast(x1, y1, x2, y2, list, mask) end

---@return integer count How many bodies it holds.
function World:get_count() end

---Frees the world and all its bodies now.
function World:release() end

---A box in a world. Once it is removed, every method but `is_removed` and `release` is an error.
---@class moth.Body
local Body = {}

---Moves along a straight line, meeting everything on the way however long it is.
---@param dx number
---@param dy number
---@param response? moth.Response "slide" by default.
---@return number x
---@return number y
---@return integer contact_count
function Body:move(dx, dy, response) end

---A contact of the last move, in order of time; of simultaneous ones, the oldest body is first. The normal points out
---of what blocked the move, so a floor's is 0, -1. It is 0, 0 for what did not block, such as a sensor.
---@param index integer From 1 to the move's `contact_count`.
---@return moth.Body other Nil if it has been removed since.
---@return integer normal_x
---@return integer normal_y
function Body:get_contact(index) end

---What the body stands on; of several, the one that is most under it.
---@return moth.Body?
function Body:get_ground() end

---Lets the next move that is not level fall through the one-way platforms that the body stands on.
function Body:drop_through() end

---Whether a platform has pushed the body against something that did not give way. It stays true until the body starts
---a move clear of that platform, or is placed elsewhere.
---@return boolean
function Body:is_crushed() end

---@return number x
---@return number y
---@return number width
---@return number height
function Body:get_box() end

---Places and resizes the body, meeting nothing.
---@param x number
---@param y number
---@param width number
---@param height number
function Body:set_box(x, y, width, height) end

---Places the body, meeting nothing.
---@param x number
---@param y number
function Body:set_position(x, y) end

---@return any
function Body:get_owner() end

---@return moth.BodyKind
function Body:get_kind() end

---@param kind moth.BodyKind
function Body:set_kind(kind) end

---@return string
function Body:get_layer() end

---@param layer string
function Body:set_layer(layer) end

---@param mask? moth.Mask Nil for all layers.
function Body:set_mask(mask) end

---Takes the body out of its world.
function Body:remove() end

---@return boolean removed Also true once its world is released.
function Body:is_removed() end

---Removes the body, unless it is removed already.
function Body:release() end

return collision
