-- Where the engine's modules join the frame. Listeners run in the order in which they were added.
local hooks = {}

---@alias moth.internal.Hook
---| "input" # (event), for what only takes note of it and runs none of the game's code
---| "event" # (event), then, before `moth.event`
---| "input_tick" # (dt), likewise, as a tick begins
---| "before_tick" # (dt), before `moth.update`
---| "after_tick" # (dt)
---| "tick_done" # (), once nothing more will change
---| "before_draw" # (alpha), before `moth.draw`
---| "after_draw" # (alpha), while the frame is still open
---| "frame_done" # (), last of all, for what goes on top
---| "stop" # (), before the game's objects are released

---@type table<moth.internal.Hook, function[]>
local listeners = {}
for name in
  ("input event input_tick before_tick after_tick tick_done before_draw after_draw frame_done stop"):gmatch "%S+"
do
  listeners[name] = {}
end

---@param name moth.internal.Hook
---@param listener function
function hooks.add(name, listener)
  table.insert(listeners[name], listener)
end

---@param name moth.internal.Hook
---@param value? any
function hooks.run(name, value)
  local list = listeners[name]
  for i = 1, #list do
    list[i](value)
  end
end

return hooks
