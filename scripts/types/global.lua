---@meta

---The only global that a game is given.
---@type moth
moth = nil
