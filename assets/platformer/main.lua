-- Makes the pictures, font, levels and sounds of games/platformer, and the runtime's icon. From the project's root:
--   build/moth assets/platformer --headless [-- PART...]
-- The result is the same on every run. The music needs `oggenc`, from vorbis-tools.
package.path = "assets/?.lua"

local PARTS = { "art.icon", "art.font", "levels", "sound.effects", "sound.music" }

function moth.load(args)
  for _, part in ipairs(#args > 0 and args or PARTS) do
    require(part)
  end
  moth.quit()
end
