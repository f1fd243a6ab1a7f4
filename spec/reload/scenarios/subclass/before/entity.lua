local Entity = {}
Entity.__index = Entity
function Entity:describe()
  return "thing"
end
return Entity
