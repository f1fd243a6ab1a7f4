-- The game that the sample replays were recorded from. Changing what it does would make them diverge.
local input = moth.input
local state = { x = 0, y = 0, rolls = 0, began = os.time() }
local body

function moth.load(args)
  local world = moth.collision.new_world()
  world:add(34, -100, 8, 200)
  body = world:add(20, 0, 4, 4)
  state.names, state.text = moth.storage.get_names(), args[1] or ""
  moth.storage.save("bonus", (moth.storage.load "bonus" or 0) + 1)
  state.bonus = moth.storage.load "bonus"
end

function moth.update(dt)
  state.x, state.y = body:move(input.get_value "key:right" * 60 * dt, input.get_value "pad:lefty+")
  state.rolls = state.rolls + math.random(9)
  state.text = state.text .. input.get_text()
  state.mouse_x, state.mouse_y = input.get_mouse()
end

function moth.draw()
  moth.graphics.point(state.x + math.random(2), state.y)
end

function moth.checksum()
  return state
end
