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
---@field saves? moth.internal.Saves Replaces the user's save folder.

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
---@field speed number
---@field is_paused boolean
---@field fps number
---@field quit_status? integer Set by `moth.quit`.
local state = {
  is_open = false,
  is_drawing = false,
  tick = 0,
  time = 0.0,
  delta = 0.0,
  alpha = 1.0,
  speed = 1.0,
  is_paused = false,
  fps = 0.0,
}

return state
