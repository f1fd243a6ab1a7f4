-- The rules. Sides count from 0, clockwise from east.
local circuit = {}

---@class puzzle.Cell
---@field column integer From 0.
---@field row integer
---@field wires integer[] The sides that it joins before it is turned.
---@field turns integer Quarter turns clockwise.
---@field is_lit boolean

---@class puzzle.Circuit
---@field size integer Cells along a side; odd, so that the source is in the middle.
---@field cells puzzle.Cell[] Row by row.
---@field source puzzle.Cell

local STEPS = { [0] = { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

---@param self puzzle.Circuit
---@param column integer
---@param row integer
---@return puzzle.Cell?
function circuit.get_cell(self, column, row)
  return column >= 0 and column < self.size and self.cells[row * self.size + column + 1] or nil
end

---@param self puzzle.Circuit
---@param cell puzzle.Cell
---@param side integer
---@return puzzle.Cell?
local function get_neighbour(self, cell, side)
  return circuit.get_cell(self, cell.column + STEPS[side][1], cell.row + STEPS[side][2])
end

---@param cell puzzle.Cell
---@param side integer
---@return boolean
local function has_wire(cell, side)
  for _, wire in ipairs(cell.wires) do
    if (wire + cell.turns - side) % 4 == 0 then
      return true
    end
  end
  return false
end

---Lights what is joined to the source.
---@param self puzzle.Circuit
---@return boolean is_solved
function circuit.light(self)
  for _, cell in ipairs(self.cells) do
    cell.is_lit = cell == self.source
  end
  local lit = { self.source }
  for _, cell in ipairs(lit) do
    for side = 0, 3 do
      local other = get_neighbour(self, cell, side)
      if other and not other.is_lit and has_wire(cell, side) and has_wire(other, side + 2) then
        other.is_lit, lit[#lit + 1] = true, other
      end
    end
  end
  return #lit == #self.cells
end

---Grows a random tree from the source, so that there is a solution, and then turns its cells.
---@param size integer
---@return puzzle.Circuit
function circuit.new(size)
  local cells = {}
  for i = 0, size * size - 1 do
    cells[i + 1] = { column = i % size, row = i // size, wires = {}, turns = 0, is_lit = false }
  end
  local self = { size = size, cells = cells, source = cells[#cells // 2 + 1] }
  local joined = { self.source }
  while #joined < #cells do
    local cell, side = joined[math.random(#joined)], math.random(0, 3)
    local other = get_neighbour(self, cell, side)
    if other and #other.wires == 0 then
      table.insert(cell.wires, side)
      other.wires[1], joined[#joined + 1] = (side + 2) % 4, other
    end
  end
  while circuit.light(self) do
    for _, cell in ipairs(cells) do
      cell.turns = math.random(0, 3)
    end
  end
  return self
end

return circuit
