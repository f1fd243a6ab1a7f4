---@meta moth.native.document

---@class moth.native.document
local document = {}

---Parses XML, JSON, or Lua that returns a table of plain data; nothing is run. An XML element is a table of its
---attributes, its children, "#tag" and, if it has no children, "#text". Whole numbers become integers.
---@param source string
---@param lists_members? boolean Also append each named member to its table's list, which keeps their order.
---@return table? root
---@return string? cause
function document.decode(source, lists_members) end

return document
