-- `moth pack GAME -o FILE [--bundle]`
local bundle = require "moth.host.pack.bundle"
local check = require "moth.support.check"
local contents = require "moth.host.pack.contents"
local disk = require "moth.native.disk"
local files = require "moth.files"
local label = require "moth.host.pack.label"
local native = require "moth.native.pack"

local pack = {}

local FLAGS = check.new_set "-o --bundle"
-- Past these, a zip needs its 64-bit form.
local MOST_FILES, MOST_BYTES = 65000, 4000 << 20

---@param words string[]
---@return { game: string, output: string, is_bundle: boolean? }?
---@return string? misuse
local function parse(words)
  local request, at = {}, 1
  while words[at] do
    local word = words[at]
    if word == "-o" then
      at, request.output = at + 1, words[at + 1]
    elseif word == "--bundle" then
      request.is_bundle = true
    elseif word:find "^%-" then
      return nil, ("unknown option %s%s"):format(word, check.suggest(word, FLAGS))
    elseif request.game then
      return nil, ("'%s' is a second game"):format(word)
    else
      request.game = word
    end
    at = at + 1
  end
  if not request.game then
    return nil, "pack needs a game"
  elseif (request.output or "") == "" or FLAGS[request.output] then
    return nil, "pack needs -o and the file to write"
  end
  return request
end

---Refuses to write over what packing reads.
---@param output string
---@param game string Absolute.
local function check_output(output, game)
  local kind = disk.get_kind(output)
  if output:find "/$" or (kind and kind ~= "file") then
    error(("%s: not a plain file; -o names the executable itself"):format(output), 0)
  elseif kind and not label.read(output) then
    local absolute = disk.get_absolute(output)
    if absolute == native.get_executable() or (absolute .. "/"):sub(1, #game + 1) == game .. "/" then
      error(("%s: packing would overwrite a file that it is made from"):format(output), 0)
    end
  end
end

---@param output string
---@param paths string[]
---@param identity string
local function write_game(output, paths, identity)
  local _ <close> = setmetatable({}, { __close = native.abandon })
  disk.make_folder(output:match "^(.*/)" or ".")
  native.begin(output)
  local size = 0
  for count, path in ipairs(paths) do
    local bytes = files.load(path)
    size = size + #bytes
    if count > MOST_FILES or size > MOST_BYTES then
      error(("%s: a packed game holds at most %d files and %d MiB"):format(path, MOST_FILES, MOST_BYTES >> 20), 0)
    end
    native.add(path, bytes)
  end
  native.finish(label.new(identity))
end

---@param words string[]
---@return integer? status
---@return string? misuse
function pack.run(words)
  local request, misuse = parse(words)
  if not request then
    return nil, misuse
  end
  local game, output = disk.get_absolute(request.game), request.output
  disk.mount(request.game)
  if not files.is_file "main.lua" then
    error(("%s is not a game: %s"):format(request.game, select(2, pcall(files.load, "main.lua"))), 0)
  elseif request.is_bundle then
    bundle.check_output(output)
  else
    check_output(output, game)
  end
  local paths = contents.list(game)
  contents.check_syntax(paths)

  -- The name that the game's saves had while it was played from its folder.
  local identity = game:match("[^/]*$"):gsub("%.[Zz][Ii][Pp]$", "")
  if request.is_bundle then
    output = bundle.write(output:match "^(.-.)/*$", identity, function(path)
      write_game(path, paths, identity)
    end)
  else
    write_game(output, paths, identity)
  end
  io.stdout:write(("Packed %d file%s into %s\n"):format(#paths, #paths == 1 and "" or "s", output))
  return 0
end

return pack
