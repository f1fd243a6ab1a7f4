-- Editing a counted registry, then one of its clients, neither drops nor doubles any entry.
return function(reload)
  local systems = require "systems"
  require "render"
  systems.add(function()
    return "late"
  end)
  assert(reload())
  assert(systems.run() == "draw;late", systems.run())
  assert(reload())
  assert(systems.run() == "paint;late", systems.run())
end
