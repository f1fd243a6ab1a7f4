local letters = require "spec.support.letters"
local sandbox = require "spec.support.sandbox"

describe("moth.animation", function()
  local animation, game, frames, heard
  local listening = {
    on_event = function(event)
      heard[#heard + 1] = event
    end,
  }

  before_each(function()
    local moth
    moth, game = sandbox.start { ["strip.bmp"] = letters.to_bmp "rgbwyc" }
    animation, frames, heard = moth.animation, moth.graphics.load_image("strip.bmp"):new_grid(2, 1), {}
  end)

  local function play(clip, options)
    clip.frames, clip.duration = clip.frames or frames, not clip.durations and (clip.duration or 1) or nil
    return animation.new({ run = clip }, "run", options)
  end

  local function sample(animator, count, dt)
    local shown = ""
    for _ = 1, count do
      shown = shown .. animator:get_frame_index()
      animator:update(dt or 1)
    end
    return shown
  end

  it("loops, plays once, and goes back and forth", function()
    assert.equal("1231231", sample(play {}, 7))
    assert.equal("12333", sample(play { mode = "once" }, 5))
    assert.equal("123212321", sample(play { mode = "ping_pong" }, 9))
    assert.equal("1212", sample(play { mode = "ping_pong", frames = { frames[1], frames[2] } }, 4))
    assert.equal("111", sample(play { mode = "ping_pong", frames = { frames[1] } }, 3))
  end)

  it("ends after a number of passes", function()
    assert.equal("12312333", sample(play { passes = 2 }, 8))
    assert.equal("12321233", sample(play { mode = "ping_pong", passes = 3 }, 8))
  end)

  it("gives each frame its own duration, to the tick", function()
    assert.equal("1222331", sample(play { durations = { 1, 3, 2 } }, 7))
    assert.equal(("111111222222333333"):rep(50), sample(play { duration = 0.1 }, 900, 1 / 60))
  end)

  it("finishes when the last frame has had its time, and restarts", function()
    local animator = play { mode = "once" }
    animator:update(2.9)
    assert.is_false(animator:is_finished())
    animator:update(0.1)
    assert.is_true(animator:is_finished())
    animator:restart()
    assert.same({ false, 1 }, { animator:is_finished(), animator:get_frame_index() })
  end)

  it("restarts only for a different state, and carries time into the next", function()
    local clips = { idle = { frames = frames, duration = 1 }, hit = { frames = frames, duration = 1, next = "idle" } }
    local animator = animation.new(clips, "idle")
    animator:update(1)
    animator:set_state "idle"
    assert.equal(frames[2], animator:get_frame())
    animator:set_state "hit"
    assert.equal(frames[1], animator:get_frame())
    animator:update(4.5)
    assert.same({ "idle", 2 }, { animator:get_state(), animator:get_frame_index() })
  end)

  it("shows the nearest facing and keeps its place", function()
    local facings = {}
    for i = 1, 8 do
      facings[i] = { frames[1]:new_region(0, 0, 1, 1), frames[1]:new_region(0, 0, 1, 1) }
    end
    local animator = animation.new({ walk = { facings = facings, duration = 1 } }, "walk")
    animator:update(1)
    for degrees, facing in pairs { [0] = 1, [22] = 1, [23] = 2, [90] = 3, [-90] = 7, [359] = 1, [900] = 5 } do
      animator:set_facing(math.rad(degrees))
      assert.equal(facings[facing][2], animator:get_frame())
      assert.near(math.rad(degrees % 360), animator:get_facing(), 1e-9)
    end
  end)

  it("reports every event in order, however long the update", function()
    local animator = play({ events = { [1] = "a", [3] = "c" } }, listening)
    animator:update(0)
    assert.same({ "a" }, heard)
    animator:update(300)
    assert.equal("a" .. ("ca"):rep(100), table.concat(heard))
  end)

  it("lets a listener change the state", function()
    local clips =
      { a = { frames = frames, duration = 1, events = { [2] = "go" } }, b = { frames = frames, duration = 1 } }
    local animator = animation.new(clips, "a", {
      on_event = function(_, self)
        self:set_state "b"
      end,
    })
    animator:update(2.5)
    assert.same({ "b", 1 }, { animator:get_state(), animator:get_frame_index() })
  end)

  it("returns from a huge update", function()
    local animator = play { mode = "ping_pong" }
    animator:update(4e12 + 3)
    assert.equal("2123", sample(animator, 4))
    local clips = { { next = "run" }, { passes = math.maxinteger }, { duration = 1e-300 }, { events = { "a" } } }
    for _, clip in ipairs(clips) do
      animator = play(clip, listening)
      animator:update(1e308)
      animator:update(1e308)
      assert.is_userdata(animator:get_frame())
    end
  end)

  it("follows edits to its clips", function()
    local clip = { frames = { table.unpack(frames) }, duration = 100, mode = "once" }
    local animator = play(clip)
    animator:update(0.5)
    clip.duration = 1
    assert.equal("12333", sample(animator, 5))
    clip.mode = "loop"
    animator:update(0)
    assert.equal("12", sample(animator, 2))
    clip.frames[3] = nil
    assert.equal("1212", sample(animator, 4))
    clip.duration = 0
    sandbox.fails(function()
      animator:update(1)
    end, "clips.run.duration", "positive")
  end)

  it("draws, flipped about an origin", function()
    local animator = play {}
    local shown = letters.capture(game, 4, 2, function()
      animator:draw(1, 0)
      animator:draw(2, 1, 0, -1, 1, 1, 0)
    end)
    assert.equal(".rg./.gr.", shown)
  end)

  it("makes no garbage", function()
    local animator = play({ duration = 0.01, mode = "ping_pong", events = { "a" } }, { on_event = function() end })
    assert.equal(
      0,
      sandbox.count_garbage(function()
        animator:set_state "run"
        animator:set_facing(1)
        animator:update(1 / 60)
        animator:get_frame()
      end)
    )
  end)

  it("says what is wrong with a clip", function()
    for cause, clip in pairs {
      ["did you mean 'duration'"] = { frames = frames, duraton = 1 },
      ["either 'duration' or 'durations'"] = { frames = frames },
      ["either 'frames' or 'facings'"] = { duration = 1 },
      ["at least one image"] = { frames = {}, duration = 1 },
      ["clips.run.frames[2]"] = { frames = { frames[1], "x" }, duration = 1 },
      ["there are 1 for 3 frames"] = { frames = frames, durations = { 1 } },
      ["finite"] = { frames = frames, duration = 0 / 0 },
      ["the first facing has 3"] = { facings = { frames, { frames[1] } }, duration = 1 },
      ["did you mean 'ping_pong'"] = { frames = frames, duration = 1, mode = "pingpong" },
      ["did you mean 'run'"] = { frames = frames, duration = 1, next = "rnu" },
      ["from 1 to 3"] = { frames = frames, duration = 1, events = { [4] = "x" } },
    } do
      sandbox.fails(function()
        animation.new({ run = clip }, "run")
      end, "animator_spec.lua:", cause)
    end
  end)

  it("refuses bad arguments", function()
    local animator = play {}
    for _, case in ipairs {
      { "did you mean 'run'", animator.set_state, animator, "Run" },
      { "'dt'", animator.update, animator, -1 },
      { "'dt'", animator.update, animator, 0 / 0 },
      { "'dt'", animator.update, animator },
      { "moth.Animator", animator.update, 1 },
      { "moth.Animator", animator.draw, {}, 0, 0 },
      { "'angle'", animator.set_facing, animator, math.huge },
      { "'on_event'", animation.new, {}, "run", { on_event = 1 } },
      { "unknown state 'run'", animation.new, {}, "run" },
    } do
      sandbox.fails(function()
        case[2](table.unpack(case, 3))
      end, "animator_spec.lua:", case[1])
    end
  end)
end)
