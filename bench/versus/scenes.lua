-- Each scene sets itself up and returns one frame's work.
local graphics = (moth or love).graphics

local scenes = {}

local DT, SIZE, RIGHT, BOTTOM = 1 / 60, 16, 1280 - 16, 720 - 16

-- The two engines' own generators differ.
local seed = 12345
---@param low number
---@param high number
---@return number
local function random(low, high)
  seed = seed * 48271 % 2147483647
  return low + (high - low) * seed / 2147483647
end

---@param shade number
---@return any image
local function new_disc(shade)
  ---@type any
  local pixels = moth and graphics.new_pixels(SIZE, SIZE) or love.image.newImageData(SIZE, SIZE)
  local set = moth and pixels.set or pixels.setPixel
  for y = 0, SIZE - 1 do
    for x = 0, SIZE - 1 do
      set(pixels, x, y, shade, 1 - shade, 0.5, (x - 7.5) ^ 2 + (y - 7.5) ^ 2 < 56 and 1 or 0)
    end
  end
  return (moth and graphics.new_image or love.graphics.newImage)(pixels)
end

---@param count integer
---@param image_count integer
---@return table[]
local function new_objects(count, image_count)
  local images, objects = {}, {}
  for i = 1, image_count do
    images[i] = new_disc(i / image_count)
  end
  for i = 1, count do
    local x, y = random(0, RIGHT), random(0, BOTTOM)
    objects[i] = { x = x, y = y, vx = random(-100, 100), vy = random(-100, 100), image = images[i % image_count + 1] }
  end
  return objects
end

---@param objects table[]
local function move(objects)
  for i = 1, #objects do
    local object = objects[i]
    local x, y = object.x + object.vx * DT, object.y + object.vy * DT
    object.x, object.y = x, y
    if x < 0 or x > RIGHT then
      object.vx = -object.vx
    end
    if y < 0 or y > BOTTOM then
      object.vy = -object.vy
    end
  end
end

---@param count integer
---@param image_count integer
---@param order? fun(a: table, b: table): boolean
---@return function
local function move_and_draw(count, image_count, order)
  local objects, draw = new_objects(count, image_count), graphics.draw
  return function()
    move(objects)
    if order then
      table.sort(objects, order)
    end
    for i = 1, count do
      local object = objects[i]
      draw(object.image, object.x, object.y)
    end
  end
end

for name, shape in pairs {
  one_image = { 20000, 1 },
  eight_images = { 20000, 8 },
  rasterised = { 5000, 1 },
  start = { 1, 1 },
} do
  scenes[name] = function()
    return move_and_draw(shape[1], shape[2])
  end
end

function scenes.depth_sorted()
  if love then
    return move_and_draw(20000, 8, function(a, b)
      return a.y < b.y
    end)
  end
  local objects, draw, set_depth = new_objects(20000, 8), graphics.draw, graphics.set_depth
  return function()
    move(objects)
    for i = 1, #objects do
      local object = objects[i]
      set_depth(object.y)
      draw(object.image, object.x, object.y)
    end
  end
end

function scenes.pool()
  if love then
    return move_and_draw(200000, 1)
  end
  local pool = graphics.new_pool { bounds = { 0, 0, 1280, 720 }, edges = "bounce" }
  for _, object in ipairs(new_objects(200000, 1)) do
    pool:add(object)
  end
  return function()
    pool:update(DT)
    pool:draw(1)
  end
end

function scenes.logic()
  local objects = new_objects(20000, 1)
  return function()
    for _ = 1, 10 do
      move(objects)
    end
  end
end

---@param objects table[]
---@return function
local function collide_in_love(objects)
  local world = love.physics.newWorld(0, 0)
  for _, object in ipairs(objects) do
    object.body = love.physics.newBody(world, object.x, object.y, "dynamic")
    love.physics.newFixture(object.body, love.physics.newRectangleShape(SIZE, SIZE)):setRestitution(1)
    object.body:setFixedRotation(true)
    object.body:setLinearVelocity(object.vx, object.vy)
  end
  return function()
    world:update(DT)
    for i = 1, #objects do
      local object = objects[i]
      object.x, object.y = object.body:getPosition()
    end
  end
end

function scenes.collision()
  local objects = new_objects(10000, 1)
  for i, object in ipairs(objects) do
    object.x, object.y = i % 100 * 3 * SIZE, math.floor(i / 100) * 3 * SIZE
  end
  if love then
    return collide_in_love(objects)
  end
  local world = moth.collision.new_world()
  for _, object in ipairs(objects) do
    object.body = world:add(object.x, object.y, SIZE, SIZE)
  end
  return function()
    for i = 1, #objects do
      local object = objects[i]
      local x, y, contacts = object.body:move(object.vx * DT, object.vy * DT, "bounce")
      object.x, object.y = x, y
      for contact = 1, contacts do
        local _, normal_x = object.body:get_contact(contact)
        local axis = normal_x ~= 0 and "vx" or "vy"
        object[axis] = -object[axis]
      end
    end
  end
end

return scenes
