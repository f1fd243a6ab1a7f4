-- The `X = X or {}` habit learnt from other engines keeps working.
return function(reload)
  require "play"
  local held = State
  update()
  assert(reload())
  update()
  assert(reload())
  update()
  assert(State == held and State.score == 111, "state lost or edit ignored")
end
