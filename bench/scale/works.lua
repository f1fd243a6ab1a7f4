-- Each work takes its size, and returns its `update` and `draw`, or the `seconds` that it took once.
local graphics = moth.graphics

local works = {}

math.randomseed(1)

---@return moth.Pixels
local function new_sheet()
  local pixels = graphics.new_pixels(64, 16)
  for i = 0, 64 * 16 - 1 do
    pixels:set(i % 64, i // 64, i % 64 / 64, 0.5, 0.5, 1)
  end
  return pixels
end

---Calls `place` for each cell of a square grid.
---@param count integer
---@param spacing number
---@param place fun(x: number, y: number)
---@return number side
local function fill_grid(count, spacing, place)
  local columns = math.ceil(math.sqrt(count))
  for i = 0, count - 1 do
    place(i % columns * spacing, i // columns * spacing)
  end
  return columns * spacing
end

---@return number
local function random_speed()
  return math.random() * 200 - 100
end

---@param mover { body: moth.Body, x: number, y: number, vx: number, vy: number }
---@param dt number
local function bounce(mover, dt)
  local body = mover.body
  local x, y, contacts = body:move(mover.vx * dt, mover.vy * dt, "bounce")
  mover.x, mover.y = x, y
  for contact = 1, contacts do
    local _, normal_x, normal_y = body:get_contact(contact)
    if normal_x * mover.vx < 0 then
      mover.vx = -mover.vx
    elseif normal_y * mover.vy < 0 then
      mover.vy = -mover.vy
    end
  end
end

---@return table<string, moth.Clip>
local function new_clips()
  return { walk = { frames = graphics.new_image(new_sheet()):new_grid(16, 16), duration = 0.1 } }
end

---A viewport that shows all of a square.
---@param side number
---@return moth.Viewport
local function view_all(side)
  local view = moth.viewport.new { zoom = 600 / side }
  view:look_at(side / 2, side / 2)
  return view
end

function works.bare(count)
  local world, clips, objects = moth.collision.new_world(), new_clips(), {}
  local view = view_all(fill_grid(count, 48, function(x, y)
    local object = { x = x, y = y, last_x = x, last_y = y, vx = random_speed(), vy = random_speed() }
    object.body, object.animator = world:add(x, y, 16, 16), moth.animation.new(clips, "walk")
    objects[#objects + 1] = object
  end))
  return {
    update = function(dt)
      for i = 1, count do
        local object = objects[i]
        object.last_x, object.last_y = object.x, object.y
        bounce(object, dt)
        object.animator:update(dt)
      end
    end,
    draw = function(alpha)
      graphics.set_viewport(view)
      for i = 1, count do
        local object = objects[i]
        local x, y = object.last_x, object.last_y
        object.animator:draw(x + (object.x - x) * alpha, y + (object.y - y) * alpha)
      end
    end,
  }
end

function works.scene(count)
  local clips, Walker, Crowd = new_clips(), moth.object.new_class(), moth.scene.new_class()
  Walker.response = "bounce"
  function Walker:load()
    self.vx, self.vy, self.animator = random_speed(), random_speed(), moth.animation.new(clips, "walk")
    self:set_body(0, 0, 16, 16)
  end
  function Crowd:load()
    self.viewport = view_all(fill_grid(count, 48, function(x, y)
      self:spawn(Walker, x, y)
    end))
  end
  moth.scene.switch(Crowd)
  return {}
end

---Writes a map of about `cells` cells as Tiled saves one, with CSV data, loads it and removes it again.
---@param cells integer
---@return moth.Map map
---@return number seconds To load.
local function load_map(cells)
  local side, row = math.floor(math.sqrt(cells)), {}
  for x = 1, side do
    row[x] = math.random(4)
  end
  moth.files.save("scratch.png", new_sheet():encode())
  moth.files.save(
    "scratch.tmx",
    ([[
<map orientation="orthogonal" width="%d" height="%d" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4">
  <image source="scratch.png" width="64" height="16"/>
 </tileset>
 <layer name="ground" width="%d" height="%d"><data encoding="csv">%s</data></layer>
</map>]]):format(side, side, side, side, table.concat(row, ","):rep(side, ",\n"))
  )
  collectgarbage()
  local began = moth.clock.get_real_time()
  local map = moth.tilemap.load "scratch.tmx"
  local seconds = moth.clock.get_real_time() - began
  os.remove "bench/scale/scratch.png"
  os.remove "bench/scale/scratch.tmx"
  return map, seconds
end

function works.load(cells)
  local map, seconds = load_map(cells)
  return { map = map, seconds = seconds }
end

function works.scroll(cells)
  local map, view, centre = load_map(cells), moth.viewport.new(), math.sqrt(cells) * 8
  return {
    draw = function()
      view:look_at(centre + moth.clock.get_tick(), centre + moth.clock.get_tick())
      graphics.set_viewport(view)
      map:draw(0, 0)
    end,
  }
end

function works.text(lines)
  return {
    draw = function()
      local tick = moth.clock.get_tick()
      for line = 1, lines do
        graphics.text(("Line %d has a score of %d"):format(line, line * tick), line % 5 * 250, line // 5 % 40 * 17)
      end
    end,
  }
end

---@param movers table[]
---@return table
local function bounce_all(movers)
  return {
    update = function(dt)
      for i = 1, #movers do
        bounce(movers[i], dt)
      end
    end,
  }
end

function works.mixed(count)
  local world, movers = moth.collision.new_world(), {}
  fill_grid(count, 210, function(x, y)
    local body = world:add(x, y, 2 * 100 ^ math.random(), 2 * 100 ^ math.random())
    movers[#movers + 1] = { body = body, x = x, y = y, vx = random_speed() * 3, vy = random_speed() * 3 }
  end)
  return bounce_all(movers)
end

function works.tiles(count)
  local world, movers, tiles = moth.collision.new_world(), {}, 0
  fill_grid(count, 32, function(x, y)
    world:add(x, y, 16, 16)
    tiles = tiles + 1
    if tiles % 10 == 0 then
      local body = world:add(x + 19, y + 19, 10, 10)
      movers[#movers + 1] = { body = body, x = x, y = y, vx = random_speed(), vy = random_speed() }
    end
  end)
  return bounce_all(movers)
end

return works
