local lfs = require "lfs"
local sandbox = require "spec.support.sandbox"
local test = require "moth.test"

-- Returns a picture of the game after three seconds, and the next random number.
local function play(folder, between)
  local game = test.start(folder, { seed = 1, reload = true })
  game:tap "key:return"
  game:press "key:right"
  game:press "key:space"
  for _ = 1, 3 do
    game:step(60)
    between(game)
  end
  return game:capture():encode(), game:require("math").random(1 << 40)
end

describe("saving every file of an example game as it runs", function()
  for name in lfs.dir "games" do
    if lfs.attributes("games/" .. name .. "/main.lua") then
      it("changes nothing in " .. name, function()
        local folder = sandbox.new_folder()
        assert.equal(0, (sandbox.execute { "cp", "-r", "games/" .. name .. "/.", folder }))
        local picture, number = play(folder, function() end)
        local edited_picture, edited_number = play(folder, function(game)
          sandbox.execute { "find", folder, "-name", "*.lua", "-exec", "sed", "-i", "1i -- saved", "{}", "+" }
          local ok, message, paths = game:require("moth").reload.apply()
          assert(ok, message)
          assert.is_true(#paths > 1)
        end)
        assert.equal(number, edited_number)
        assert.is_true(picture == edited_picture, "the picture differs")
      end)
    end
  end
end)
