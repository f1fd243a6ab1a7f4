score = 0
SPEED = 10
player = { x = 0 }
function update()
  score = score + 100
  player.x = player.x + SPEED
end
lives = 3
