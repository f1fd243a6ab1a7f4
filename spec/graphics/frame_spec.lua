local easel = require "spec.support.easel"

describe("the frame", function()
  local graphics, renderer
  before_each(function()
    graphics = easel.start(64, 32)
    renderer = easel.renderer
  end)

  it("leaves overlays out of captures and statistics", function()
    local image = easel.new_image "R"
    easel.capture(function()
      graphics.draw(image, 0, 0)
    end)
    renderer.present(3, 0, 50, 25, 64, 32)
    renderer.begin_overlay(64, 32)
    graphics.draw(image, 1, 0)
    renderer.end_overlay()
    assert.equal("R.", easel.read(graphics.capture(), 2, 1))
    assert.same({ draw_calls = 1, sprites = 1, culled = 0 }, graphics.get_stats())
  end)

  it("changes its size and filter under existing images and views", function()
    local image, view = easel.new_image "RG", easel.moth.viewport.new()
    renderer.configure(4, 1, "linear")
    local frame = easel.capture(function()
      graphics.draw(image, 0, 0, 0, 2)
    end)
    assert.equal("R??G", easel.read(frame))
    assert.same({ 0, 0, 4, 1 }, { view:get_screen() })
  end)

  it("draws images, text, shapes and added light in one call", function()
    local image = easel.new_image("R", { filter = "linear" })
    easel.capture(function()
      for i = 1, 5 do
        graphics.set_blend(i % 2 == 0 and "add" or "alpha")
        graphics.draw(image, i, 0)
        graphics.text(tostring(i), i, 0)
        graphics.circle("fill", 9, 9, i)
      end
    end)
    assert.same({ draw_calls = 1, sprites = 10, culled = 0 }, graphics.get_stats())
  end)
end)
