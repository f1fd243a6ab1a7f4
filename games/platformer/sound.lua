-- Sounds by name, and one piece of music at a time.
local MUSIC_VOLUME = 0.6
local MUSIC_FADE = 0.8

local sound = {}

local effects = {}
for _, file in ipairs(moth.files.get_names "sounds") do
  local name = file:match "^(.+)%.wav$"
  if name then
    effects[name] = moth.audio.load_sound("sounds/" .. file)
  end
end

---@param name string
function sound.play(name)
  effects[name]:play()
end

---@param path string
function sound.play_music(path)
  moth.audio.load_music(path):play { volume = MUSIC_VOLUME, fade = MUSIC_FADE }
end

return sound
