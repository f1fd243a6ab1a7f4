-- Audio files for specs.
local sandbox = require "spec.support.sandbox"

local support = { RATE = 44100, FORMATS = { "wav", "ogg", "mp3", "flac" } }

function support.chunk(name, body)
  return name .. string.pack("<s4", body) .. ("\0"):rep(#body % 2)
end

-- A 16-bit WAV. `options` may hold a `rate`, a number of `channels` and `extra` chunks.
function support.new_wav(samples, options)
  options = options or {}
  local rate, channels = options.rate or support.RATE, options.channels or 2
  local description = string.pack("<I2I2I4I4I2I2", 1, channels, rate, rate * channels * 2, channels * 2, 16)
  local chunks = support.chunk("fmt ", description) .. (options.extra or "") .. support.chunk("data", samples)
  return support.chunk("RIFF", "WAVE" .. chunks)
end

-- A WAV whose every sample is `level`, so that a gain can be read from any one of them.
function support.new_level(level, seconds, options)
  local frames = math.floor(seconds * (options and options.rate or support.RATE))
  return support.new_wav(string.pack("<i2", level):rep(frames * 2), options)
end

-- tone.wav, tone.ogg, tone.mp3 and tone.flac, added to `files`.
function support.with_tones(files)
  for _, format in ipairs(support.FORMATS) do
    files["tone." .. format] = sandbox.read("spec/audio/fixtures/tone." .. format)
  end
  return files
end

return support
