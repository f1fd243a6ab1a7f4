-- The shape of the world. A larger game would draw it in Tiled and use moth.tilemap.
local graphics = moth.graphics

local CELL = 32
local PLAN = { -- rock, the submarine, pearls and fish
  ".............................................",
  ".............................................",
  "..o.......................f...............o..",
  "..........f..................................",
  "...................................f.........",
  "####.................S...................####",
  "######....................f..o.........######",
  "#####......o....###.........###..........####",
  "###.......####..####.......######.........###",
  "##.......#########......f...#######........##",
  ".........#######..............####...........",
  "...f......####.....o.................f.......",
  "..................###........................",
  ".................######.........o......###...",
  "....###...........####.........###....#####..",
  "...######.....f..........f....#####....###...",
  "....####.......................###...........",
  "..........o..........###.....................",
  ".........###........#####..........f.........",
  ".o......#####......#######.................o.",
  "......########..o.#########...o...####.......",
  "....#############################.######.....",
  "#############################################",
}

local tiles = graphics.load_image("art/rock.png"):new_grid(CELL, CELL)

local reef = { CELL = CELL, WIDTH = #PLAN[1] * CELL, HEIGHT = #PLAN * CELL }

---Past an edge, the cells at that edge go on.
function reef.is_rock(column, row)
  local line = PLAN[math.max(1, math.min(row, #PLAN))]
  return line:byte(math.max(1, math.min(column, #line))) == ("#"):byte()
end

---Calls `visit(letter, x, y, is_floor)` with the centre of each cell that holds something.
function reef.for_each(visit)
  for row, line in ipairs(PLAN) do
    for column, letter in line:gmatch "()([^.])" do
      visit(letter, (column - 0.5) * CELL, (row - 0.5) * CELL, not reef.is_rock(column, row - 1))
    end
  end
end

---A tile lies on each corner where four cells meet, and which of them are rock chooses its picture.
function reef.draw()
  local x, y, width, height = graphics.get_visible()
  for row = math.floor(y / CELL), math.ceil((y + height) / CELL) do
    for column = math.floor(x / CELL), math.ceil((x + width) / CELL) do
      local corners = 0
      for bit = 0, 3 do
        corners = corners | (reef.is_rock(column + bit % 2, row + bit // 2) and 1 << bit or 0)
      end
      if corners > 0 then
        graphics.draw(tiles[corners + 1], (column - 0.5) * CELL, (row - 0.5) * CELL)
      end
    end
  end
end

return reef
