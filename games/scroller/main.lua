-- A world three screens wide and nearly three high, seen through a viewport that follows a submarine.
local Sea = require "sea"

moth.input.bind {
  left = { "key:left", "key:a", "pad:leftx-", "pad:dpleft" },
  right = { "key:right", "key:d", "pad:leftx+", "pad:dpright" },
  up = { "key:up", "key:w", "pad:lefty-", "pad:dpup" },
  down = { "key:down", "key:s", "pad:lefty+", "pad:dpdown" },
  hide = { "key:h", "pad:back" },
  restart = { "key:return", "pad:start" },
}

function moth.load()
  moth.scene.switch(Sea)
end
