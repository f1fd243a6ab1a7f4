-- The world against a model that tries every box, on seeded random scenes.
local sandbox = require "spec.support.sandbox"

local random = math.random

local function overlaps(a, b)
  return a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.y + b.height and b.y < a.y + a.height
end

-- When a box that moves by (dx, dy) begins and ends overlapping another, and the axis on which it begins.
local function get_interval(box, dx, dy, other)
  local enter, leave, axis = -math.huge, math.huge, nil
  for _, side in ipairs { { "x", "width", dx }, { "y", "height", dy } } do
    local key, size, delta = table.unpack(side)
    local first, last = other[key] - (box[key] + box[size]), other[key] + other[size] - box[key]
    if delta == 0 and (first >= -1e-9 or last <= 1e-9) then
      return math.huge, -math.huge
    elseif delta ~= 0 then
      first, last = math.min(first / delta, last / delta), math.max(first / delta, last / delta)
      enter, axis, leave = math.max(enter, first), first > enter and key or axis, math.min(leave, last)
    end
  end
  return enter, leave, axis
end

local function model_move(boxes, mover, dx, dy, response)
  local box, met = { x = mover.x, y = mover.y, width = mover.width, height = mover.height }, {}
  for _ = 1, 256 do
    local time, hit, hit_axis = 1, nil, nil
    for _, other in ipairs(boxes) do
      local enter, leave, axis = get_interval(box, dx, dy, other)
      local blocks = other.kind == "solid" or other.kind == "one_way" and axis == "y" and dy > 0
      if other ~= mover and blocks and enter > -1e-9 and enter < leave and enter < time then
        time, hit, hit_axis = enter, other, axis
      end
    end
    for _, other in ipairs(boxes) do
      local enter, leave = get_interval(box, dx, dy, other)
      if other ~= mover and other.kind == "sensor" and enter < leave and enter < time and leave > 0 then
        met[other] = true
      end
    end
    box.x, box.y = box.x + dx * time, box.y + dy * time
    met[hit or false] = hit and true
    if not hit or response == "stop" then
      break
    end
    local keep = response == "bounce" and -1 or 0
    dx, dy = dx * (1 - time) * (hit_axis == "x" and keep or 1), dy * (1 - time) * (hit_axis == "y" and keep or 1)
  end
  return box.x, box.y, met
end

local function pick(list)
  return list[random(#list)]
end

local function spread(range)
  return (random() - 0.5) * range
end

local function new_box()
  local sizes = { 1, 8, 8, 30, 30, 30, 300 }
  return {
    x = spread(600),
    y = spread(600),
    width = (random() + 0.05) * pick(sizes),
    height = (random() + 0.05) * pick(sizes),
    kind = pick { "solid", "solid", "sensor", "one_way" },
  }
end

local function is_free(boxes, box)
  for _, other in ipairs(boxes) do
    if other ~= box and other.kind == "solid" and overlaps(box, other) then
      return false
    end
  end
  return true
end

local function add(world, boxes, box)
  box.body = world:add(box.x, box.y, box.width, box.height, { kind = box.kind, owner = box })
  boxes[#boxes + 1] = box
  return box
end

local function assert_bodies(expected, bodies, where)
  assert(#expected == #bodies, where)
  for i, box in ipairs(expected) do
    assert(box.body == bodies[i], where)
  end
end

describe("a collision world", function()
  local collision
  setup(function()
    collision = sandbox.start().collision
  end)

  it("moves bodies as the model does", function()
    local blocked = 0
    for seed = 1, 12 do
      math.randomseed(seed)
      local world, boxes = collision.new_world(), {}
      for _ = 1, 80 do
        add(world, boxes, new_box())
      end
      for step = 1, 120 do
        local box, range, response = pick(boxes), pick { 5, 100, 900 }, pick { "slide", "stop", "bounce" }
        if is_free(boxes, box) then
          local dx, dy = random(5) > 1 and spread(range) or 0, random(5) > 1 and spread(range) or 0
          local x, y, met = model_move(boxes, box, dx, dy, response)
          local where = ("seed %d, step %d"):format(seed, step)
          local count
          box.x, box.y, count = box.body:move(dx, dy, response)
          assert(math.abs(box.x - x) + math.abs(box.y - y) < 1e-6, where)
          assert(is_free(boxes, box), where)
          local found = {}
          for i = 1, count do
            local other, normal_x, normal_y = box.body:get_contact(i)
            found[other:get_owner()], blocked = true, blocked + math.abs(normal_x + normal_y)
          end
          for _, other in ipairs(boxes) do
            assert(met[other] == found[other], where)
          end
        end
      end
    end
    assert.is_true(blocked > 200)
  end)

  it("moves a drifting crowd as the model does, while bodies appear in its way", function()
    math.randomseed(1)
    local world, boxes = collision.new_world(), {}
    for tick = 1, 60 do
      local fresh = { x = spread(120), y = spread(120), width = 9 + random(), height = 9 + random(), kind = "solid" }
      if is_free(boxes, fresh) and tick % 3 == 0 and #boxes > 0 then
        local box = pick(boxes)
        box.x, box.y, box.width, box.height = fresh.x, fresh.y, fresh.width, fresh.height
        box.body:set_box(box.x, box.y, box.width, box.height)
      elseif is_free(boxes, fresh) then
        add(world, boxes, fresh)
      end
      for _, box in ipairs(boxes) do
        local dx, dy = box.dx or spread(4), box.dy or spread(4)
        local count
        local x, y = model_move(boxes, box, dx, dy, "slide")
        box.x, box.y, count = box.body:move(dx, dy)
        box.dx, box.dy = count == 0 and dx or nil, count == 0 and dy or nil
        assert(math.abs(box.x - x) + math.abs(box.y - y) < 1e-6, "tick " .. tick)
        assert(#world:query_box(box.x, box.y, box.width, box.height) == 1, "tick " .. tick)
      end
    end
  end)

  it("answers queries as the model does, while bodies come, go and change", function()
    for seed = 1, 4 do
      math.randomseed(seed)
      local world, boxes = collision.new_world(), {}
      for i = 1, 600 do
        local box = new_box()
        box.width, box.height = i % 4 > 0 and 2 or box.width, i % 4 > 0 and 2 or box.height
        add(world, boxes, box)
      end
      for step = 1, 40 do
        table.remove(boxes, random(#boxes)).body:remove()
        add(world, boxes, new_box())
        local changed, area = pick(boxes), new_box()
        changed.x, changed.y, changed.width = spread(600), spread(600), new_box().width
        changed.body:set_box(changed.x, changed.y, changed.width, changed.height)
        local point, dx, dy = { x = area.x, y = area.y, width = 0, height = 0 }, spread(400), spread(400)
        local in_box, at_point, on_ray = {}, {}, {}
        for age, box in ipairs(boxes) do
          local enter, leave = get_interval(point, dx, dy, box)
          in_box[#in_box + 1] = overlaps(area, box) and box or nil
          at_point[#at_point + 1] = overlaps(point, box) and box or nil
          on_ray[#on_ray + 1] = enter < leave and enter < 1 and leave > 0 and box or nil
          box.order = enter > 0 and enter or age - 1e6
        end
        table.sort(on_ray, function(a, b)
          return a.order < b.order
        end)
        local where = ("seed %d, step %d"):format(seed, step)
        assert_bodies(in_box, world:query_box(area.x, area.y, area.width, area.height), where)
        assert_bodies(at_point, world:query_point(area.x, area.y), where)
        assert_bodies(on_ray, world:raycast(area.x, area.y, area.x + dx, area.y + dy), where)
      end
    end
  end)

  -- Whole numbers of tiles meet corners exactly, and an awkward tile size leaves rounding in every edge.
  it("ends in the same tile of a maze at any scale and distance from the origin", function()
    local function walk(seed, tile, origin)
      math.randomseed(seed)
      local world, path = collision.new_world(), {}
      for i = 0, 143 do
        local column, row = i % 12, i // 12
        if column % 11 == 0 or row % 11 == 0 or random(5) == 1 and i ~= 65 then
          world:add(origin + column * tile, origin + row * tile, tile, tile)
        end
      end
      local body = world:add(origin + 5 * tile, origin + 5 * tile, tile, tile)
      for step = 1, 100 do
        local x, y = body:move(random(-4, 4) * tile, random(-4, 4) * tile, step % 3 == 0 and "bounce" or "slide")
        path[step] = ("%.2f %.2f"):format((x - origin) / tile + 0.001, (y - origin) / tile + 0.001)
        assert(#world:query_box(x + tile / 100, y + tile / 100, tile * 0.98, tile * 0.98) == 1)
      end
      return table.concat(path, "\n")
    end
    for seed = 1, 30 do
      local expected = walk(seed, 16, 0)
      for _, scale in ipairs { { 0.1, 0 }, { 10.1, -333.3 }, { 16.7, 1e7 } } do
        assert(expected == walk(seed, scale[1], scale[2]), "seed " .. seed)
      end
    end
  end)
end)
