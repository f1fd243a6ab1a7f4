-- The files of the game that the API is tried in: one small, good asset of each kind.
local engine = require "spec.support.engine"
local sandbox = require "spec.support.sandbox"

local pixels = sandbox.start().graphics.new_pixels(32, 16)
pixels:set(1, 1, 1, 0, 0)

local samples = ("\0\16\0\240"):rep(2000)
local format = string.pack("<I4I2I2I4I4I2I2", 16, 1, 1, 8000, 16000, 2, 16)

return {
  ["conf.lua"] = "return { width = 64, height = 48 }",
  ["main.lua"] = "function moth.draw() if on_draw then on_draw() end end",
  ["hero.png"] = pixels:encode(),
  ["font.ttf"] = engine.require("moth.native.host").get_embedded_files("font")[".ttf"],
  ["jump.wav"] = "RIFF" .. string.pack("<s4", "WAVEfmt " .. format .. "data" .. string.pack("<s4", samples)),
  ["hero.json"] = [[{
    "frames": [{ "frame": { "x": 0, "y": 0, "w": 16, "h": 16 }, "duration": 100 }],
    "meta": { "image": "hero.png", "frameTags": [{ "name": "idle", "from": 0, "to": 0 }] }
  }]],
  ["level.tmx"] = [[
    <map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
      <tileset firstgid="1" name="hero" tilewidth="16" tileheight="16" tilecount="2" columns="2">
        <image source="hero.png" width="32" height="16"/>
        <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
      </tileset>
      <layer name="ground" width="3" height="3"><data encoding="csv">1,2,0,0,0,0,1,1,1</data></layer>
      <objectgroup name="things"><object id="1" name="start" x="4" y="4" width="8" height="8"/></objectgroup>
    </map>]],
  ["tint.frag"] = [[
    uniform float amount;
    vec4 shade(vec2 uv, vec4 color) { return color * amount; }]],
}
