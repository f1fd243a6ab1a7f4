-- Valid arguments that cannot be told from a type alone. A key is a function's title or its owner, then the name of
-- a parameter or a field; or just the name, for a string; or just a class. A function is given the stage and `self`.
local function new_scene(stage)
  local scene = stage.moth.scene.switch(stage.moth.scene.new_class())
  scene.viewport, scene.target = stage:make "moth.Viewport", { x = 0, y = 0 }
  return scene
end

local function new_object_class(stage)
  return stage.moth.object.new_class()
end

local function new_scene_class(stage)
  return stage.moth.scene.new_class()
end

local function list(...)
  local values = { ... }
  return function()
    return { table.unpack(values) }
  end
end

local function new_target()
  return { idle = 0 }
end

return {
  ["moth.Scene"] = new_scene,
  ["moth.Object"] = function(stage)
    local object = new_scene(stage):spawn(new_object_class(stage))
    object.image = stage:make "moth.Image"
    object:set_body(0, 0, 4, 4)
    return object
  end,
  ["moth.Body"] = function(stage)
    local world = stage:make "moth.World"
    world:add(0, 8, 16, 4)
    local body = world:add(0, 0, 4, 4)
    body:move(0, 8)
    return body
  end,
  ["moth.Voice"] = function(stage)
    return stage:make("moth.Sound"):play()
  end,
  ["moth.TestGame"] = function(stage)
    return stage.game
  end,
  ["moth.Event"] = function()
    return { type = "mouse_pressed", control = "mouse:left", x = 1, y = 1 }
  end,
  ["moth.Clip"] = function(stage)
    return { frames = { stage:make "moth.Image" }, duration = 0.1 }
  end,

  path = "hero.png",
  folder = "",
  name = "key:a",
  negative = "key:a",
  positive = "key:d",
  left = "key:a",
  right = "key:d",
  up = "key:w",
  down = "key:s",
  axis = "pad:leftx",

  ["moth.audio path"] = "jump.wav",
  ["moth.animation path"] = "hero.json",
  ["moth.tilemap path"] = "level.tmx",
  ["moth.files.save path"] = "written.txt",
  ["moth.Pixels.save path"] = "written.png",
  ["moth.graphics.load_font path"] = "font.ttf",
  ["moth.graphics.load_shader path"] = "tint.frag",
  ["moth.graphics.line ..."] = list(0, 0, 8, 8),
  ["moth.graphics.polygon ..."] = list(0, 0, 8, 0, 8, 8),
  ["moth.graphics color_key"] = list(1, 0, 1),
  ["moth.Image width"] = 8,
  ["moth.Image height"] = 8,
  ["moth.Image offset"] = list(1, 1),
  ["moth.Image size"] = list(8, 8),
  ["moth.graphics.new_pixels width"] = 8,
  ["moth.graphics.new_pixels height"] = 8,
  ["moth.graphics.new_canvas width"] = 8,
  ["moth.graphics.new_canvas height"] = 8,
  ["moth.Pool id"] = function(stage, pool)
    return pool:add { image = stage:make "moth.Image" }
  end,
  ["moth.Shader name"] = "amount",
  ["moth.Map layer"] = "ground",
  ["moth.Map.get_objects layer"] = "things",
  ["moth.Map.get_tile_id name"] = "hero",
  ["moth.input.set_dead_zone share"] = 0.5,
  ["moth.Player share"] = 0.5,
  ["moth.input bindings"] = function()
    return { jump = { "key:space" } }
  end,
  ["moth.Player bindings"] = function()
    return { jump = { "key:space" } }
  end,
  ["moth.object parent"] = new_object_class,
  ["moth.Object ancestor"] = new_object_class,
  ["moth.Scene object_class"] = new_object_class,
  ["moth.scene parent"] = new_scene_class,
  ["moth.scene scene_class"] = new_scene_class,
  ["moth.timer target"] = new_target,
  ["moth.Scene target"] = new_target,
  ["moth.Object target"] = new_target,
  ["moth.test folder"] = function(stage)
    return stage.folder
  end,
  ["moth.test path"] = function(stage)
    local path = stage.folder .. "/run.replay"
    if not os.rename(path, path) then
      require("moth.test").start(stage.folder, { record = path }):stop()
    end
    return path
  end,
  ["moth.TestGame.require name"] = "moth",
}
