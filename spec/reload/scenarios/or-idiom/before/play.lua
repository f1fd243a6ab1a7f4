State = State or { score = 0 }
function update()
  State.score = State.score + 1
end
