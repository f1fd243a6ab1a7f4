-- A small coverage-guided fuzzer. An input is kept if it takes a new step between two lines of Lua or gets a new kind
-- of error, which is how the parsers in C show their paths.
local mutate = require "spec.fuzz.mutate"
local sandbox = require "spec.support.sandbox"

local fuzzer = {}

local HANG_SECONDS = 20
-- What Lua says when the engine's own code trips.
local ACCIDENTS = { "[moth]/", "attempt to ", "bad argument", "stack overflow", "not enough memory", "the input hangs" }

-- Runs the reader on one input, adding to `seen`. Returns the error, and whether anything was new.
local function try(reader, name, bytes, seen)
  local is_new, previous, lines, deadline = false, 0, 0, os.clock() + HANG_SECONDS
  debug.sethook(function(_, line)
    local step = previous << 16 | line
    is_new, previous, lines = is_new or not seen[step], line, lines + 1
    seen[step] = true
    if lines & 0xFFF == 0 and os.clock() > deadline then
      error "the input hangs"
    end
  end, "l")
  local ok, message = pcall(reader.read, name, bytes)
  debug.sethook()
  return not ok and tostring(message) or os.clock() > deadline and "the input hangs" or nil, is_new
end

local function is_clean(reader, name, bytes, message)
  for _, accident in ipairs(ACCIDENTS) do
    if message:find(accident, 1, true) then
      return false
    end
  end
  return message:find(reader.get_blamed and reader.get_blamed(name, bytes) or name, 1, true) ~= nil
end

-- `reader.samples` is a list of { name, bytes }, and `reader.read(name, bytes)` raises if it refuses them. The run
-- lasts `options.seconds` or `options.inputs`; `options.folder`, if given, gets the inputs that found something.
function fuzzer.run(reader, options)
  math.randomseed(options.seed)
  local corpus, seen, reported = table.move(reader.samples, 1, #reader.samples, 1, {}), {}, {}
  for _, sample in ipairs(corpus) do
    local message = try(reader, sample.name, sample.bytes, seen)
    assert(not message, ("the reader refuses its sample %s: %s"):format(sample.name, message))
  end
  local result, deadline = { inputs = 0, accepted = 0, kept = 0, findings = {} }, os.time() + (options.seconds or 0)
  while result.inputs < (options.inputs or 0) or os.time() < deadline do
    -- Most of the corpus is broken already, and stops at its first fault.
    local source = math.random(2) == 1 and reader.samples or corpus
    local parent = source[math.random(#source)]
    local name, bytes = parent.name, mutate(parent.bytes, corpus[math.random(#corpus)].bytes)
    if options.folder then
      sandbox.write(options.folder, { ["last-input"] = bytes })
    end
    local message, is_new = try(reader, name, bytes, seen)
    local kind = message and message:gsub("'.*'", ""):gsub("[^%a ]+", ""):sub(-30) or ""
    if message and not is_clean(reader, name, bytes, message) and not reported[kind] then
      local file = ("%d-%s"):format(#result.findings + 1, name)
      reported[kind], result.findings[#result.findings + 1] = true, file .. ": " .. message
      if options.folder then
        sandbox.write(options.folder, { [file] = bytes })
      end
    elseif is_new or not seen[kind] then
      corpus[#corpus + 1], seen[kind], result.kept = { name = name, bytes = bytes }, true, result.kept + 1
    end
    result.inputs, result.accepted = result.inputs + 1, result.accepted + (message and 0 or 1)
  end
  return result
end

return fuzzer
