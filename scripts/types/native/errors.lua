---@meta moth.native.errors

---@class moth.native.errors
local errors = {}

---@return string where "file:line: " of the innermost function that belongs to the game, or "".
function errors.get_game_line() end

---A few words for a value, without running its metamethods.
---@param value any
---@return string
function errors.describe(value) end

---@param typed string
---@param names string[]
---@return string ending "; did you mean 'x'?", "; expected one of ..." or "".
function errors.suggest(typed, names) end

return errors
