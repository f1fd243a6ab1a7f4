-- The music: for each piece a tune, and chords that a harp, a bass and a pad play beneath it.
local synth = require "sound.synth"

local CHORDS = {
  Am = "a2 e3 a3 c4 e4",
  A = "a2 e3 a3 c#4 e4",
  Bm = "b2 f#3 b3 d4 f#4",
  C = "c3 g3 c4 e4 g4",
  D = "d3 a3 d4 f#4 a4",
  Dm = "d3 a3 d4 f4 a4",
  Em = "e2 e3 b3 e4 g4",
  F = "f2 f3 a3 c4 f4",
  G = "g2 g3 b3 d4 g4",
}

-- A tune has a word for each eighth note: "-" holds the note before, and "." rests. `picking` gives the note of the
-- chord that the harp plays on each eighth of a bar, and `drums` a thump (x) or a shake (s).
local PIECES = {
  title = {
    eighth = 0.3,
    voice = "bell",
    chords = "D Bm G A D Bm G A G A Bm D G A D D",
    picking = "123432",
    drums = "......",
    tune = [[
      f#5 - a5 - d6 - | c#6 - b5 - f#5 - | g5 - b5 - a5 g5 | e5 - - - . . |
      f#5 - a5 - d6 - | e6 - d6 - b5 - | d6 - b5 - g5 - | a5 - - - . . |
      b5 - - a5 g5 - | a5 - - g5 e5 - | f#5 - b5 - c#6 - | d6 - - - a5 - |
      b5 - d6 - g5 - | a5 - g5 - e5 - | d5 - - - - - | . . . . . . ]],
  },
  forest = {
    eighth = 0.26,
    voice = "flute",
    chords = "Em C G D Em C G D C D Em G C Am D D",
    picking = "13243524",
    drums = "x.s..xs.",
    tune = [[
      b4 - e5 - g5 - f#5 e5 | g5 - - - e5 - . . | d5 - g5 - b5 - a5 g5 | a5 - - - - - . . |
      b4 - e5 - g5 - a5 b5 | c6 - b5 - g5 - e5 - | d5 - b4 d5 g5 - e5 - | f#5 - - - d5 - . . |
      e5 g5 c6 - - - b5 a5 | f#5 a5 d6 - - - c6 a5 | b5 - g5 - e5 - g5 a5 | b5 - - - - - . . |
      c6 - b5 - a5 - g5 - | a5 - e5 - c5 - e5 g5 | f#5 - - e5 d5 - a4 - | d5 - - - . . . . ]],
  },
  cave = {
    eighth = 0.31,
    voice = "bell",
    chords = "Am Am F Em Am Am Dm Em F G Am Am Dm Em Am Am",
    picking = "1.35.42.",
    drums = "x.....s.",
    tune = [[
      e5 - - a5 - - b5 - | c6 - - - b5 a5 - - | a5 - - f5 - - e5 - | b4 - - - - - . . |
      e5 - - a5 - - b5 - | c6 - - - e6 - - - | d6 - - a5 - - f5 - | g5 - - - - - . . |
      a5 - c6 - a5 - f5 - | g5 - b5 - d6 - b5 - | c6 - - b5 - - a5 - | e5 - - - - - . . |
      f5 - - a5 - - d6 - | b5 - - g5 - - e5 - | a5 - - - - - - - | . . . . e6 . a6 . ]],
  },
  ruins = {
    eighth = 0.215,
    voice = "flute",
    chords = "Bm G D A Bm G D A G A Bm D G A D A",
    picking = "12345432",
    drums = "x.sxx.ss",
    tune = [[
      f#5 - - b4 - - d5 e5 | d5 - - g5 - - f#5 e5 | f#5 - - a5 - - f#5 d5 | e5 - - - - - . . |
      f#5 - - b5 - - a5 f#5 | g5 - - b5 - - d6 - | a5 - - f#5 - - d5 f#5 | e5 - - - - - a5 - |
      b5 - - - a5 - g5 - | c#6 - - - b5 - a5 - | d6 - - c#6 - - b5 - | a5 - - - f#5 - a5 - |
      b5 - - d6 - - b5 - | c#6 - - e6 - - c#6 - | d6 - - - - - - - | . . a5 - g5 - e5 - ]],
  },
}

local function play_tune(track, piece)
  local tune, eighth = piece.tune:gsub("[|%s]+", " "), piece.eighth
  local is_bell = piece.voice == "bell"
  for position, name, held in tune:gmatch "()(%a#?%d)([ %-]*)" do
    local before, holds = select(2, tune:sub(1, position - 1):gsub("%S+", "")), select(2, held:gsub("%-", ""))
    synth.play(track, {
      voice = piece.voice,
      pitch = synth.get_pitch(name),
      at = before * eighth,
      length = is_bell and 1.6 or (holds + 1.1) * eighth,
      volume = is_bell and 0.4 or 0.26,
      attack = is_bell and 0.004 or 0.04,
      decay = is_bell and 2.6 or 0.6,
    })
  end
end

local function play_bar(track, piece, chord, start)
  local pitches, bar = {}, #piece.picking * piece.eighth
  for name in chord:gmatch "%S+" do
    pitches[#pitches + 1] = synth.get_pitch(name)
  end
  synth.play(track, { voice = "harp", pitch = pitches[1], at = start, length = bar, volume = 0.28, decay = 1.2 })
  for i = 3, 5 do
    synth.play(
      track,
      { voice = "pad", pitch = pitches[i], at = start, length = bar + 0.2, volume = 0.05, attack = 0.5 }
    )
  end
  for i = 1, #piece.picking do
    local at, pitch = start + (i - 1) * piece.eighth, pitches[tonumber(piece.picking:sub(i, i))]
    if pitch then
      synth.play(track, { voice = "harp", pitch = pitch, at = at, length = 0.7, volume = 0.15, decay = 5 })
    end
    local drum = piece.drums:sub(i, i)
    if drum == "x" then
      synth.play(track, { voice = "sine", pitch = 120, slide = 0.4, at = at, length = 0.13, volume = 0.25, decay = 14 })
    elseif drum == "s" then
      synth.play(track, { voice = "hiss", pitch = 9000, at = at, length = 0.07, volume = 0.07, decay = 40 })
    end
  end
end

for name, piece in pairs(PIECES) do
  local bar, start = #piece.picking * piece.eighth, 0
  local track = synth.new_track(16 * bar)
  for chord in piece.chords:gmatch "%S+" do
    play_bar(track, piece, CHORDS[chord], start)
    start = start + bar
  end
  play_tune(track, piece)
  synth.add_echo(track, piece.eighth * 1.5, 0.3)
  -- oggenc picks a random serial number unless it is given one.
  local command = "oggenc --quiet --serial 1 --quality 2 --output games/platformer/sounds/%s.ogg -"
  local encoder = assert(io.popen(command:format(name), "w"))
  encoder:write(synth.encode(track, 0.6))
  assert(encoder:close(), "oggenc failed; it comes with vorbis-tools")
end
