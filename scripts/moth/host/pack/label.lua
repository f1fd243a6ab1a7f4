-- A packed game is known by the comment that ends its zip, and so the file. The comment names its save folder.
local label = {}

local PREFIX = "moth game: "
-- A zip's last record: a signature, 16 bytes of sizes, and the comment after its length.
local END_RECORD = "PK\5\6" .. ("."):rep(16) .. "(..)" .. PREFIX .. "([^/]+)$"
local LONGEST_TAIL = 512

---@param identity string
---@return string comment
function label.new(identity)
  return PREFIX .. identity
end

---@param path string A plain file, or nothing.
---@return string? identity Nil unless the file is a packed game.
function label.read(path)
  local file <close> = io.open(path, "rb")
  if not file or not file:seek("end", -LONGEST_TAIL) then
    return nil
  end
  local size, identity = (file:read(LONGEST_TAIL) or ""):match(END_RECORD)
  return size and string.unpack("<I2", size) == #label.new(identity) and identity or nil
end

return label
