---@meta moth.native.mixer

---Voice 0 plays music, and 1 to 64 play sounds. Group 0 scales the others. Times are in seconds.
---@class moth.native.mixer
local mixer = {}

---@class moth.native.Track
---@field release fun(self: moth.native.Track) Also ends the voices that play it.

---Opens the device first, if it is not open yet.
---@param path string
---@param is_music boolean
---@param is_headless? boolean
---@return moth.native.Track track
---@return number duration
function mixer.load(path, is_music, is_headless) end

---@param voice integer
---@param track moth.native.Track
---@param group integer
---@param volume number
---@param pan number
---@param pitch number
---@param position number
---@param fade number
---@param is_looping boolean
function mixer.play(voice, track, group, volume, pan, pitch, position, fade, is_looping) end

---@param voice integer
---@param fade number
function mixer.stop(voice, fade) end

---@param voice integer
---@param is_paused boolean
function mixer.set_paused(voice, is_paused) end

---@param voice integer
---@param volume number
---@param fade number
function mixer.set_volume(voice, volume, fade) end

---@param voice integer
---@param pan number
---@param pitch number
function mixer.set_pan_and_pitch(voice, pan, pitch) end

---@param group integer
---@param volume number
---@param fade number
function mixer.set_group_volume(group, volume, fade) end

---Ends every voice, and puts every group back to full volume.
function mixer.reset() end

return mixer
