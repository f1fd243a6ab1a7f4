-- A top-level error is returned with file:line and undoes what ran before it, even in other modules.
return function(reload)
  require "play"
  local registry = require "registry"
  local ok, err = reload()
  assert(not ok, "reload claimed success")
  assert(tostring(err):find("play.lua:8:", 1, true), "error lacks file:line")
  assert(update() == 1 and EXTRA == nil, "globals half applied")
  assert(registry.count() == 0 and #registry.names == 0, "other module half changed")
end
