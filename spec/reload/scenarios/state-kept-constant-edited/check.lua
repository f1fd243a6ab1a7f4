-- An edited local constant takes effect while unedited local state keeps its live value.
return function(reload)
  local game = require "game"
  game.update(1)
  game.update(1)
  assert(reload())
  game.update(1)
  local score, x = game.status()
  assert(score == 3, "score was reset")
  assert(x == 400, "SPEED edit ignored")
end
