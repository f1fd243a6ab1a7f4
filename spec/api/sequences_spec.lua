-- Seeded runs of calls to the whole API, on objects that earlier calls have used, changed or released.
local Stage = require "spec.api.support.stage"
local api = require "spec.api.support.api"
local mutations = require "spec.api.support.mutations"

local SEEDS, CALLS = tonumber(os.getenv "MOTH_SEEDS") or 8, 1500

local members, mutations_of = {}, {}
for _, member in ipairs(api.functions) do
  if not member.title:find "^moth%.[Tt]est" and member.title ~= "moth.quit" then
    members[#members + 1], mutations_of[member] = member, mutations.list(member)
  end
end

local function pick(list)
  return #list > 0 and list[math.random(#list)] or nil
end

describe("a random sequence of calls", function()
  local stage = Stage.new()

  lazy_setup(function()
    mutations.make_leftovers(stage)
  end)

  local function call_one(used)
    local member = pick(members)
    -- Earlier calls can make the examples fail too, as by filling a pool.
    local ok, callee, arguments = pcall(stage.prepare, stage, member)
    if not ok then
      return member.title, Stage.judge(callee)
    end
    for index, slot in ipairs(member.slots) do
      if stage.classes[arguments[index] or false] then
        used[slot.type] = used[slot.type] or {}
        if math.random(4) == 1 or #used[slot.type] == 0 then
          used[slot.type][math.random(math.min(#used[slot.type] + 1, 3))] = arguments[index]
        end
        arguments[index] = pick(used[slot.type])
      end
    end
    local mutation = math.random(3) == 1 and pick(mutations_of[member]) or nil
    if mutation and not pcall(mutation.apply, stage, arguments) then
      return member.title
    end
    return member.title .. (mutation and " with " .. mutation.label or ""), select(2, stage:try(callee, arguments))
  end

  for seed = 1, SEEDS do
    it("only ever gets clear errors, with seed " .. seed, function()
      stage:stop()
      stage:prepare()
      math.randomseed(seed)
      local used, faults = {}, {}
      local function call_some()
        for _ = 1, 10 do
          local what, fault = call_one(used)
          faults[#faults + 1] = fault and what .. ": " .. fault
        end
      end
      for _ = 1, CALLS // 20 do
        call_some()
        stage.moth.clock.set_paused(false)
        local fault = stage:advance(call_some)
        faults[#faults + 1] = fault and "a frame: " .. fault
      end
      assert(#faults == 0, "\n" .. table.concat(faults, "\n"))
    end)
  end
end)
