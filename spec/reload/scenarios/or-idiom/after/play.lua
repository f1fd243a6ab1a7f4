State = State or { score = 0 }
function update()
  State.score = State.score + 10
end
