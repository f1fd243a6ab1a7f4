-- Entries that a top level files under ids from a counter, as in `last = last + 1; all[last] = entity`. Each run is
-- handed different ids, which are no edit; an added entry gets the next free one, and the others never move.
local heap = require "moth.native.heap"
local slots = require "moth.reload.slots"
local writes = require "moth.reload.writes"

local ids = {}

---@class moth.internal.Filing
---@field field any Where each entry keeps its id.
---@field counter moth.internal.Change The old run's.
---@field next integer

---@param entries any[]
---@param positions integer[]
---@return any field
local function find_field(entries, positions)
  local last = #entries
  for key, value in next, type(entries[1]) == "table" and type(entries[last]) == "table" and entries[1] or {} do
    if rawequal(value, positions[1]) and rawequal(rawget(entries[last], key), positions[last]) then
      return key
    end
  end
end

---Finds such lists, and blanks the ids in both runs' entries.
---@param old moth.internal.TopLevel
---@param new moth.internal.TopLevel
---@return table<table, moth.internal.Filing> # By list.
function ids.set_aside(old, new)
  local filings = {}
  for list, entries in pairs(old.writes.appended) do
    local positions = old.writes.positions[list]
    local field = find_field(entries, positions)
    for change in writes.each(field and old.writes.changes or {}) do
      local step = math.type(change.before) and math.type(change.after) and change.after - change.before
      if step == #entries and (change.before == positions[1] or change.before == positions[1] - 1) then
        filings[list] = { field = field, counter = change, next = positions[1] }
      end
    end
    for _, run in ipairs(filings[list] and { old, new } or {}) do
      for _, entry in ipairs(run.writes.appended[list] or {}) do
        if type(entry) == "table" and heap.get_maker(entry) == run.maker then
          rawset(entry, field, 0)
        end
      end
    end
  end
  return filings
end

---@param journal moth.internal.Journal
---@param filing moth.internal.Filing
---@param list table
---@param entry any
function ids.file(journal, filing, list, entry)
  local holder, key = filing.counter.holder, filing.counter.key
  if type(entry) == "table" then
    journal:set(entry, filing.field, filing.next)
  end
  journal:set(list, filing.next, entry)
  journal:set(holder, key, slots.get(holder, key) + 1)
  filing.next = filing.next + 1
end

return ids
