-- Class helper that pushes each declared method down into every descendant's table.
local function push(class, name, fn)
  class.methods[name] = fn
  for child in pairs(class.children) do
    if child.declared[name] == nil then
      push(child, name, fn)
    end
  end
end
return function(parent)
  local class = { parent = parent or false, declared = {}, methods = {}, children = setmetatable({}, { __mode = "k" }) }
  if parent then
    for name, fn in pairs(parent.methods) do
      class.methods[name] = fn
    end
    parent.children[class] = true
  end
  class.methods.__index = class.methods
  return setmetatable(class, {
    __index = class.methods,
    __newindex = function(_, name, fn)
      class.declared[name] = fn
      push(class, name, fn)
    end,
    __call = function()
      return setmetatable({}, class.methods)
    end,
  })
end
