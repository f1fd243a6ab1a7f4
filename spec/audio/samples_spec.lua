-- What reaches the device, as SDL's disk driver records it. The games here wait on the recording's size and never on
-- the clock, so a busy machine changes nothing.
local sandbox = require "spec.support.sandbox"
local support = require "spec.audio.support"

local RATE = support.RATE

local PRELUDE = [[
it("plays", function()
local game = require("moth.test").start(os.getenv "GAME")
local audio = game:require("moth").audio
local long, short = audio.load_sound "long.wav", audio.load_sound "short.wav"
local recording = assert(io.open(os.getenv "SDL_DISKAUDIOFILE", "rb"))
local function wait(seconds)
  local goal = recording:seek "end" + (seconds + 0.1) * 44100 * 4
  repeat until recording:seek "end" >= goal
end
local function hear(seconds)
  wait(seconds or 0)
  recording:seek("set", recording:seek "end" // 4 * 4 - 4)
  io.write(("%d,%d "):format(string.unpack("i2i2", recording:read(4))))
end
]]

local FILES = support.with_tones {
  ["long.wav"] = support.new_level(8000, 0.5),
  ["short.wav"] = support.new_level(1000, 0.1),
}

-- Returns the levels that `hear` noted, and the left channel from its first sound to its last.
local function record(script)
  local folder = sandbox.new_folder(FILES)
  sandbox.write(folder, { ["main.lua"] = "", ["spec/play_spec.lua"] = PRELUDE .. script .. " game:stop() end)" })
  local status, output, errors = sandbox.execute {
    sandbox.executable,
    "test",
    folder,
    folder = folder, -- so that the child can never find these specs and run them again
    env = {
      GAME = folder,
      SDL_AUDIODRIVER = "disk",
      SDL_DISKAUDIOFILE = folder .. ".raw",
      SDL_DISKAUDIODELAY = 1,
    },
  }
  assert(status == 0, output .. errors)
  local bytes, left, last = sandbox.read(folder .. ".raw"), {}, 0
  for at = 1, #bytes - 3, 4 do
    local sample = string.unpack("i2", bytes, at)
    if sample ~= 0 or last > 0 then
      left[#left + 1] = sample
      last = sample ~= 0 and #left or last
    end
  end
  return output:match "^([-%d, ]*%d) ", table.move(left, 1, last, 1, {})
end

-- The frequency and the peak of a sine, away from its ends.
local function analyse(samples)
  local first, last, rises, peak = RATE // 10, RATE // 5, 0, 0
  for i = first, last do
    rises = rises + (samples[i - 1] < 0 and samples[i] >= 0 and 1 or 0)
    peak = math.max(peak, samples[i])
  end
  return rises * RATE / (last - first), peak / 32768
end

describe("the samples that moth.audio plays", function()
  for _, format in ipairs(support.FORMATS) do
    for _, kind in ipairs { "sound", "music" } do
      it(("are the tone in a %s file, as %s"):format(format, kind), function()
        local _, samples = record(("audio.load_%s('tone.%s'):play { loop = false } wait(0.6)"):format(kind, format))
        local frequency, peak = analyse(samples)
        assert.near(441, frequency, 10)
        assert.near(0.5, peak, 0.05)
        assert.near(0.5, #samples / RATE, 0.02)
      end)
    end
  end

  it("are exactly a sound's own", function()
    local _, samples = record "short:play() wait(0.2)"
    assert.same({ RATE // 10, 1000, 1000 }, { #samples, samples[1], samples[#samples] })
  end)

  it("follow the pitch", function()
    local _, samples = record "audio.load_sound('tone.wav'):play { pitch = 2 } wait(0.3)"
    assert.near(882, analyse(samples), 10)
    assert.near(0.25, #samples / RATE, 0.01)
  end)

  it("loop without a gap", function()
    for _, kind in ipairs { "sound", "music" } do
      local _, samples = record(("audio.load_%s('short.wav'):play { loop = true } wait(0.5)"):format(kind))
      for i = 1, RATE // 2 do
        assert(samples[i] == 1000, kind)
      end
    end
  end)

  it("add up, and clip instead of wrapping", function()
    local levels = record [[
      long:play { loop = true } short:play { loop = true } audio.load_music("short.wav"):play() hear()
      for _ = 1, 5 do long:play { loop = true } end hear()
      long:stop() hear()
      audio.stop() hear()
    ]]
    assert.equal("10000,10000 32767,32767 2000,2000 0,0", levels)
  end)

  it("are scaled by volume, pan, group and master", function()
    for _, kind in ipairs { "sound", "music" } do
      local levels = record(([[
        local voice = audio.load_%s("long.wav"):play { loop = true, volume = 0.5, pan = -1, group = "speech" } hear()
        voice:set_pan(0.5) hear()
        audio.set_volume("speech", 0.5) audio.set_volume("effects", 0) hear()
        audio.set_volume("master", 0.5, 0.1) voice:set_volume(1, 0.1) hear(0.1)
        voice:pause() hear()
        voice:resume() hear()
      ]]):format(kind))
      assert.equal("4000,0 2000,4000 1000,2000 1000,2000 0,0 1000,2000", levels)
    end
  end)

  it("fade in and out without steps", function()
    local _, samples = record [[
      local voice = long:play { loop = true, fade = 0.2 } wait(0.3)
      voice:stop(0.4) wait(0.5)
    ]]
    assert.near(4000, samples[RATE // 10], 100)
    assert.near(4000, samples[#samples - RATE // 5], 100)
    for i = 100, #samples do
      assert(math.abs(samples[i] - samples[i - 1]) <= 2)
    end
  end)

  it("go from one music to the next through silence", function()
    local script = [[
      audio.load_music("long.wav"):play() hear()
      audio.load_music("short.wav"):play { fade = 0.2 } hear(0.1)
      game:step(6) hear(0.1)
    ]]
    assert.equal("8000,8000 0,0 1000,1000", (record(script)))
  end)

  it("skip effects while muted, and take up music and loops afterwards", function()
    local levels, samples = record [[
      local output = game.run.require "moth.audio.output"
      output.set_muted(true)
      long:play() short:play { loop = true } audio.load_music("short.wav"):play() audio.set_volume("music", 0.5) hear()
      output.set_muted(false) hear()
    ]]
    assert.equal("0,0 1500,1500", levels)
    assert.equal(1500, math.max(table.unpack(samples, 1, 4000)))
  end)

  it("end when a playing sound or music is released", function()
    local levels = record [[
      local music = audio.load_music "short.wav"
      long:play { loop = true } music:play() collectgarbage() hear()
      long:release() hear()
      music:release() hear()
    ]]
    assert.equal("9000,9000 1000,1000 0,0", levels)
  end)
end)

describe("moth.audio without a device", function()
  local function play(...)
    local folder = sandbox.new_folder(FILES)
    sandbox.write(folder, {
      ["main.lua"] = [[
        moth.audio.load_music("tone.ogg"):play()
        print(moth.audio.load_sound("tone.wav"):play():is_playing())
      ]],
    })
    local env = { SDL_AUDIODRIVER = "alsa", ALSA_CONFIG_PATH = "/dev/null", SDL_VIDEODRIVER = "offscreen" }
    return sandbox.execute { env = env, sandbox.executable, folder, "--frames", 2, ... }
  end

  it("warns once and plays on", function()
    local status, output, errors = play()
    assert.same({ 0, "true\n" }, { status, output })
    assert.matches("^moth: there is no sound device[^\n]*\n$", errors)
  end)

  it("says nothing when headless", function()
    assert.same({ 0, "true\n", "" }, { play "--headless" })
  end)
end)
