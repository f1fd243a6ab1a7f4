-- Runs the benchmarks, or those named, and prints a Markdown table for each. docs/performance.md has the method.
local MOTH = os.getenv "MOTH" or "build/moth"
local ROUNDS = math.tointeger(tonumber(os.getenv "ROUNDS")) or 5
local QUIET = "SDL_AUDIODRIVER=dummy ALSOFT_DRIVERS=null "
local NO_RASTERISER = "GALLIUM_NOOP=1 "

---@param command string
---@return string output
local function capture(command)
  local process = assert(io.popen(QUIET .. command))
  local output = process:read "a"
  assert(process:close(), ("%s failed:\n%s"):format(command, output))
  return output
end

---@param values number[]
---@return number
local function median(values)
  table.sort(values)
  return values[(#values + 1) // 2]
end

---@param ... string
local function print_row(...)
  print("| " .. table.concat({ ... }, " | ") .. " |")
end

---@param ... string
local function print_heading(...)
  print()
  print_row(...)
  print(("|---"):rep(select("#", ...)) .. "|")
end

---@param command string Prints lines of label, value and unit, between tabs.
local function print_figures(command)
  for label, value, unit in capture(command):gmatch "([^\t\n]+)\t([^\t\n]+)\t([^\t\n]*)" do
    print_row(label, value .. " " .. unit)
  end
end

local VERSUS = {
  { "one_image", "20,000 Lua objects, one image" },
  { "eight_images", "the same, eight images interleaved" },
  { "depth_sorted", "the same, sorted by depth" },
  { "pool", "200,000 sprites in a pool" },
  { "collision", "10,000 colliding boxes" },
  { "logic", "arithmetic in Lua, nothing drawn" },
  { "rasterised", "5,000 sprites, with rasterisation" },
  { "start", "start, two frames and exit" },
}

---@param program string
---@param scene string
---@return number milliseconds
local function time_scene(program, scene)
  local command = ("SCENE=%s %s"):format(scene, program)
  if scene == "start" then
    local timed = ("sh -c 'began=$(date +%%s%%N); %s >/dev/null; echo $(($(date +%%s%%N) - began))'"):format(command)
    return tonumber(capture(timed)) / 1e6
  end
  return tonumber(capture((scene == "rasterised" and "" or NO_RASTERISER) .. command):match "ms=(%S+)") or 0
end

local benchmarks = {}

function benchmarks.versus()
  local has_love = os.execute "command -v love >/dev/null"
  print_heading("Scene", "moth", "LÖVE", "LÖVE ÷ moth")
  for _, row in ipairs(VERSUS) do
    local ours, theirs, ratios = {}, {}, {}
    for round = 1, ROUNDS do
      ours[round] = time_scene(MOTH .. " bench/versus --uncapped", row[1])
      theirs[round] = has_love and time_scene("love bench/versus", row[1]) or 0
      ratios[round] = theirs[round] / ours[round]
    end
    local peer = has_love and ("%.2f ms"):format(median(theirs)) or "not installed"
    print_row(row[2], ("%.2f ms"):format(median(ours)), peer, has_love and ("%.2f"):format(median(ratios)) or "")
  end
end

local SCALE = {
  { "bare", 10000, "10,000 animated, colliding objects in a bare loop" },
  { "scene", 10000, "the same through moth.scene" },
  { "scroll", 10000, "scrolling a 100×100 map" },
  { "scroll", 1000000, "scrolling a 1000×1000 map" },
  { "load", 1000000, "loading a 1000×1000 map" },
  { "text", 200, "200 lines of changing text" },
  { "mixed", 10000, "10,000 moving boxes of 2 to 200 pixels" },
  { "tiles", 100000, "10,000 boxes moving among 100,000 tiles" },
}

---Each round goes through every work, so that a spell of noise cannot spoil all the runs of one.
function benchmarks.scale()
  local best = {}
  for _ = 1, ROUNDS do
    for index, row in ipairs(SCALE) do
      for slot, size in pairs { [2 * index - 1] = row[2], [2 * index] = row[2] * 10 } do
        local output = capture(("%s%s bench/scale --headless -- %s %d"):format(NO_RASTERISER, MOTH, row[1], size))
        local time, kilobytes = output:match "ms=(%S+) kb=(%S+)"
        if not best[slot] or tonumber(time) < best[slot].time then
          best[slot] = { time = tonumber(time), megabytes = tonumber(kilobytes) / 1024 }
        end
      end
    end
  end
  print_heading("Work", "Time", "At ten times", "Memory", "At ten times")
  for index, row in ipairs(SCALE) do
    local usual, large = best[2 * index - 1], best[2 * index]
    local figures = "%.2f ms | %.2f ms | %.0f MB | %.0f MB"
    print_row(row[3], figures:format(usual.time, large.time, usual.megabytes, large.megabytes))
  end
end

function benchmarks.played()
  print_heading("Played through moth.test", "")
  print_figures(("%s%s test games/platformer -o plainTerminal ../../bench/played"):format(NO_RASTERISER, MOTH))
end

function benchmarks.reload()
  print_heading("Hot reload", "")
  print_figures(("MOTH=%s %s%s bench/reload --headless"):format(MOTH, NO_RASTERISER, MOTH))
end

for _, name in ipairs(arg[1] and arg or { "versus", "scale", "played", "reload" }) do
  (benchmarks[name] or error("the benchmarks are versus, scale, played and reload, not " .. name, 0))()
end
