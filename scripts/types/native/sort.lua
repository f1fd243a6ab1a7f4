---@meta moth.native.sort

---`table.sort`, keeping ties in order.
---@param list table
---@param is_before? fun(a: any, b: any): boolean
local function sort(list, is_before) end

return sort
