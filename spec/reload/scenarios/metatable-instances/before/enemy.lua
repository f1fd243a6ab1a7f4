local Enemy = {}
Enemy.__index = Enemy
function Enemy.new()
  return setmetatable({ hp = 10 }, Enemy)
end
function Enemy:hit()
  self.hp = self.hp - 1
end
return Enemy
