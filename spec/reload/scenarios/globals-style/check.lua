-- A script made only of globals follows the same rules as locals and fields.
return function(reload)
  require "play"
  update()
  update()
  local held = player
  assert(reload())
  update()
  assert(score == 102, "score reset or update is old")
  assert(player == held and player.x == 12, "player reset or SPEED ignored")
  assert(lives == 3 and cheat == nil, "added or deleted global wrong")
end
