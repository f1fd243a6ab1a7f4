-- What is kept between runs.
local progress = {}

progress.LEVELS = {
  { name = "Mosswood", path = "levels/forest.tmx" },
  { name = "Glowcap Hollow", path = "levels/cave.tmx" },
  { name = "The Dawn Spire", path = "levels/ruins.tmx" },
}

-- A damaged save raises an error. The game then starts afresh rather than not at all.
local is_readable, stored = pcall(moth.storage.load, "progress")

---`lit` counts the lanterns, `sparks` holds each level's best haul, and `coat` is the colour of the hero's wings.
local saved = is_readable and stored or { lit = 0, sparks = {}, coat = 1 }

---@return integer
function progress.get_lit()
  return saved.lit
end

---@param level integer
---@return integer? sparks Nil until its lantern is lit.
function progress.get_sparks(level)
  return saved.sparks[level]
end

---@param level integer
---@param sparks integer
function progress.finish(level, sparks)
  saved.lit = math.max(saved.lit, level)
  saved.sparks[level] = math.max(saved.sparks[level] or 0, sparks)
  moth.storage.save("progress", saved)
end

---@return integer
function progress.get_coat()
  return saved.coat
end

---Each lantern earns one more coat.
function progress.change_coat()
  saved.coat = saved.coat % (saved.lit + 1) + 1
  moth.storage.save("progress", saved)
end

return progress
