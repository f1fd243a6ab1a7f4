-- Eight-way tanks on a field that is drawn in perspective.
local Battle = require "battle"

moth.input.bind {
  left = { "key:left", "key:a", "pad:leftx-", "pad:dpleft" },
  right = { "key:right", "key:d", "pad:leftx+", "pad:dpright" },
  up = { "key:up", "key:w", "pad:lefty-", "pad:dpup" },
  down = { "key:down", "key:s", "pad:lefty+", "pad:dpdown" },
  fire = { "key:space", "pad:a" },
  restart = { "key:return", "pad:start" },
}

function moth.load()
  moth.scene.switch(Battle)
end
