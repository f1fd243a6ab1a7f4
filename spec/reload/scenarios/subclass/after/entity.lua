local Entity = {}
Entity.__index = Entity
function Entity:describe()
  return "creature"
end
function Entity:mass()
  return 2
end
return Entity
