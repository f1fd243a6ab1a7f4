-- Closures made before the edit keep their private state and see edited helpers and constants.
return function(reload)
  local guns = require "guns"
  local a, b = guns.make(), guns.make()
  a()
  a()
  guns.turret()
  assert(reload())
  local text, damage = a()
  assert(text == "blast3" and damage == 8, "old closure misses the edit")
  assert(b() == "blast1" and guns.make()() == "blast1", "private state got shared")
  assert(guns.turret() == "blast2", "top-level closure was reset")
end
