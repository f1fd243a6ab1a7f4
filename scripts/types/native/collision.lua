---@meta moth.native.collision

local collision = {}

---A running hash of every body that this game has added, moved or removed. Replays store it, so it can never change.
---@return integer
function collision.get_checksum() end

---This game's worlds that are neither released nor collected, oldest first. For the overlay, not the simulation.
---@param list? moth.World[] A table to refill.
---@return moth.World[]
function collision.get_worlds(list) end

---The bodies that the world's last "push" move carried or pushed, oldest first.
---@param world moth.World
---@param list? moth.Body[] A table to refill.
---@return moth.Body[]
function collision.get_pushed(world, list) end

return collision
