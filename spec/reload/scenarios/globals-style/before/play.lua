score = 0
SPEED = 1
player = { x = 0 }
function update()
  score = score + 1
  player.x = player.x + SPEED
end
function cheat() end
