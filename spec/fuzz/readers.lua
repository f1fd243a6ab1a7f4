-- What the fuzzer drives. Each reader uses what it has read, since a value that slips through fails only later.
local letters = require "spec.support.letters"
local sandbox = require "spec.support.sandbox"

local readers = {}

local PICTURE = letters.to_bmp "rgyyccmm/bwyyccmm"

local function load_samples(names)
  local samples, files = {}, { ["tiles.bmp"] = PICTURE, ["conf.lua"] = "return { width = 32, height = 32 }" }
  for name in names:gmatch "%S+" do
    files[name] = sandbox.read("spec/fuzz/samples/" .. name)
    samples[#samples + 1] = { name = name, bytes = files[name] }
  end
  return samples, files
end

function readers.maps()
  local samples, files = load_samples "map.tmx map.json map.lua tiles.tsx tiles.json coin.tx coin.json"
  local users =
    { ["tiles.tsx"] = "map.tmx", ["coin.tx"] = "map.tmx", ["tiles.json"] = "map.json", ["coin.json"] = "map.json" }
  local moth, game, folder = sandbox.start(files)
  local view, changed = moth.viewport.new(), "map.tmx"
  local reader = { samples = samples }

  function reader.get_blamed(name)
    return users[name] or name
  end

  function reader.read(name, bytes)
    sandbox.write(folder, { [changed] = files[changed] })
    sandbox.write(folder, { [name] = bytes })
    changed = name
    local map <close>, world = moth.tilemap.load(users[name] or name), moth.collision.new_world()
    local _ <close> = world
    local ok, message
    map:update(0.15)
    function moth.draw()
      moth.graphics.set_viewport(view)
      ok, message = pcall(map.draw, map)
    end
    game:capture():release()
    assert(ok, message)
    map:add_to(world)
  end

  return reader
end

function readers.sheets()
  local samples, files = load_samples "hash.json array.json"
  local moth, _, folder
  local count = 0
  local function read(name, bytes)
    -- A sheet is read once for each path, and kept until its game stops.
    if count % 1000 == 0 then
      moth, _, folder = sandbox.start(files)
    end
    count = count + 1
    sandbox.write(folder, { [count .. name] = bytes })
    local clips = moth.animation.load_aseprite(count .. name)
    for state in pairs(clips) do
      local animator = moth.animation.new(clips, state)
      animator:update(1)
      animator:get_frame():get_size()
    end
  end
  return { samples = samples, read = read }
end

function readers.paths()
  local files = sandbox.start({ ["art/é 日本/hero.png"] = "picture" }).files
  local reader = { samples = {} }
  for i, path in ipairs {
    "art/é 日本/hero.png",
    ".\\art//x/..\\é 日本/./hero.png",
    ("a/../"):rep(200) .. "main.lua",
  } do
    reader.samples[i] = { name = "path", bytes = path }
  end

  function reader.get_blamed()
    return ""
  end

  function reader.read(_, path)
    local ok, resolved = pcall(files.resolve, path)
    if ok then
      local parts = "/" .. resolved .. "/"
      local is_plain = resolved == "" or not (parts:find "/%.?%.?/" or parts:find "[\\\0]")
      assert(is_plain, "attempt to use a path that is not resolved")
      pcall(files.resolve, path, path)
      pcall(files.get_names, path)
      files.load(resolved)
    elseif not (resolved:find "the path" or resolved:find "zero byte") then
      error("attempt to refuse a path without a cause: " .. resolved)
    end
  end

  return reader
end

local VALUE =
  { 1, -2.5, "text\0", true, { { {} } }, [100] = math.mininteger, name = { x = false, [0.5] = ("s"):rep(300) } }

function readers.saves()
  local require = select(2, sandbox.start()).run.require
  local format, hash = require "moth.storage.format", require("moth.native.system").hash
  local body = require("moth.support.codec").encode(VALUE, "value")
  local whole = format.encode(VALUE, "sample")
  local signature = whole:sub(1, #whole - #body - 8)
  local function read(name, bytes)
    -- A changed file fails at its hash, so bodies are also tried under a correct one.
    format.decode(name == "body" and signature .. ("<i8"):pack(hash(bytes)) .. bytes or bytes, name)
  end
  local kept = { name = "kept.save", bytes = sandbox.read "spec/samples/format-1.save" }
  return { samples = { kept, { name = "body", bytes = body } }, read = read }
end

function readers.replays()
  local path = sandbox.new_folder() .. "/run.replay"
  local main = [[moth.storage.save("a", { 1 })
    function moth.update() moth.storage.load("b") moth.storage.get_names() os.time() end]]
  local _, game = sandbox.start({ ["main.lua"] = main }, { record = path, args = { "one" } })
  game:press "key:space"
  game:press "mouse:left"
  game:press "pad:a"
  game:step(2)
  game:release "key:space"
  game:step(1)
  game:stop()
  local format = select(2, sandbox.start()).run.require "moth.replay.format"
  local function read(name, bytes)
    format.decode(bytes, name)
  end
  local kept = { name = "kept.replay", bytes = sandbox.read "spec/samples/format-1.replay" }
  return { samples = { { name = "run.replay", bytes = sandbox.read(path) }, kept }, read = read }
end

return readers
