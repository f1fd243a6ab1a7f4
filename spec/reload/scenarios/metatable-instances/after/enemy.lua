local Enemy = {}
Enemy.__index = Enemy
function Enemy.new()
  return setmetatable({ hp = 10 }, Enemy)
end
function Enemy:hit()
  self.hp = self.hp - 3
end
function Enemy:alive()
  return self.hp > 0
end
return Enemy
