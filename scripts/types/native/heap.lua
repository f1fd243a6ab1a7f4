---@meta moth.native.heap

---@class moth.native.heap
local heap = {}

---@class moth.internal.Snapshot
---@field maker integer What this maker made is left out.
---@field crowd_budget integer Entries that may still be copied from long lists and their members.
---@field seen table<any, true> Objects that are not to be copied (again).
---@field settled table<function, true> Native or engine functions whose sites are of no interest.
---@field copies table
---@field size integer

---What a table or a function's upvalues held when it was recorded.
---@class moth.internal.FormerState
---@field holder table|function
---@field metatable? table
---@field entries? table
---@field length? integer In place of `entries`, for a list that was too long to copy.

---Labels the tables, functions, upvalues and coroutines that are made from now on.
---@param maker integer? 0 for nobody; nil also forgets all labels, and ends their cost.
function heap.set_maker(maker) end

---@param value any An object, or a result of `debug.upvalueid`.
---@return integer maker 0 if it has none.
---@return integer serial Greater for objects made later.
---@return boolean was_compared By a deep `is_alike`.
function heap.get_maker(value) end

---Raw equality, except that 1 is not 1.0 and NaN is NaN.
---@param a any
---@param b any
---@return boolean
function heap.is_identical(a, b) end

---Whether two tables have the same keys, and values and metatables that are identical or are partners.
---@param old table
---@param new table
---@param partners table New objects by old ones.
---@param is_deep? boolean Also compare, in the same way, the tables under them that have the same makers.
---@return boolean?
function heap.is_alike(old, new, partners, is_deep) end

---Looks down the stack for a file's main chunk.
---@param path string
---@return integer? line
---@return integer level
function heap.find_top_level(path) end

---@param generator userdata The state of `math.random`.
---@return string
function heap.get_bytes(generator) end

---@param generator userdata
---@param bytes string
function heap.set_bytes(generator, bytes) end

---Copies what `root` leads to, nearest first, without entering the engine's functions.
---@param snapshot moth.internal.Snapshot
---@param root any
---@param budget integer Entries to copy, crowds aside.
---@return any[] sites A holder and a key, in turn, for each function found that is native or the engine's.
function heap.record(snapshot, root, budget) end

---@param snapshot moth.internal.Snapshot
---@return moth.internal.FormerState[] states For each object that may have been written to.
function heap.get_changed(snapshot) end

---Replaces every reference to each key by its value: in keys, values, metatables, upvalues, user values and stacks.
---The collector must be stopped.
---@param replacements table
---@param lines table<string, table<integer, true>> By chunk name.
---@param upgrade fun(closure: function): function? May replace any other function that begins on one of those lines.
function heap.replace(replacements, lines, upgrade) end

return heap
