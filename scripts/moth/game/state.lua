-- What the engine's modules share about the game that they belong to.

---@class moth.internal.Options
---@field source string The game's folder or zip, as a system path.
---@field headless? boolean
---@field uncapped? boolean
---@field reload? boolean Keep what `moth.reload.apply` needs.
---@field packed? boolean The game is inside this executable.
---@field bare? boolean Ignore conf.lua: a spec wants the engine without a game.
---@field seed? integer
---@field args? string[] For `moth.load`.
---@field identity? string The save folder's name, when conf.lua gives none and the source's name will not do.
---@field save_folder? string Replaces the user's save folder.

---@class moth.internal.State
---@field options moth.internal.Options
---@field conf moth.Conf
---@field globals table The game's `_G`.
---@field is_open boolean
---@field is_drawing boolean Inside `moth.draw`.
---@field seed integer
---@field width integer Logical; differs from conf's when the scale is "expand".
---@field height integer
---@field tick integer Updates begun so far.
---@field time number Their deltas, summed.
---@field delta number
---@field alpha number As last given to `moth.draw`.
---@field is_focused boolean
---@field is_cursor_visible boolean
---@field speed number
---@field is_paused boolean
---@field fps number
---@field quit_status? integer Set by `moth.quit`.
---@field saves? moth.internal.Saves Stands in front of the save folder.
local state = {
  is_open = false,
  is_drawing = false,
  is_focused = true,
  is_cursor_visible = true,
  tick = 0,
  time = 0.0,
  delta = 0.0,
  alpha = 1.0,
  speed = 1.0,
  is_paused = false,
  fps = 0.0,
}

---Whether ticks are held back, by a pause or a speed of 0.
---@return boolean
function state.is_halted()
  return state.is_paused or state.speed == 0
end

return state
