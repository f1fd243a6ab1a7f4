-- Fails each allocation of each function in turn: Lua's and the runtime's. The sanitizer build finds what leaks.
local Stage = require "spec.api.support.stage"
local api = require "spec.api.support.api"
local host = require("spec.support.engine").require "moth.native.host"

describe("running out of memory", function()
  local stage = Stage.new()

  -- A file that this game has not loaded yet, so that no cache answers.
  local function use_fresh_file(member, arguments, count)
    local path = member.name:find "^load" and member.slots[1].name == "path" and arguments[1]
    if path then
      arguments[1] = count .. path
      stage.moth.files.save(arguments[1], stage.moth.files.load(path))
    end
  end

  local function try(member, count)
    local callee, arguments = stage:prepare(member)
    use_fresh_file(member, arguments, count)
    local ok, problem, was_refused = host.call_with_allocations(count, callee, table.unpack(arguments, 1, arguments.n))
    if not ok then
      assert(was_refused and tostring(problem):find "memory", ("allocation %d: %s"):format(count + 1, problem))
      local results, fault = stage:try(callee, arguments)
      assert(not fault, fault)
      -- A call that ends an object's life may have got that far.
      assert(results or #member.returns == 0, ("after allocation %d failed, the call is refused"):format(count + 1))
    end
    local fault = stage:advance()
    assert(not fault, fault)
    return was_refused
  end

  for _, member in ipairs(api.functions) do
    -- moth.test compiles the whole engine, in tens of thousands of allocations, and is no part of a game.
    if not member.title:find "^moth%.[Tt]est" then
      it("in " .. member.title .. " is an error that the game survives", function()
        stage:stop()
        -- The first call may compile the scripts that it needs.
        assert(stage:try(stage:prepare(member)))
        local count = 0
        while try(member, count) do
          count = count + 1
        end
      end)
    end
  end
end)
