return {
  orientation = "orthogonal",
  width = 3,
  height = 2,
  tilewidth = 2,
  tileheight = 2,
  parallaxorigin = { x = 1, y = 2 },
  backgroundcolor = { 10, 20, 30 },
  properties = { ["a name"] = "two\nlines", target = { id = 1 }, glow = "#80ff0000" },
  tilesets = {
    { name = "tiles", firstgid = 1, filename = "tiles.tsx", exportfilename = "tiles.json" },
    {
      firstgid = 5,
      tilewidth = 2,
      tiles = {
        { id = 0, image = "tiles.bmp", objectGroup = { objects = { { shape = "rectangle", width = 1, height = 1 } } } },
      },
    },
  },
  layers = {
    { type = "tilelayer", width = 3, height = 1, tintcolor = { 255, 0, 0, 128 }, encoding = "lua", data = { 1, 5, 4 } },
    { type = "tilelayer", width = 3, height = 2, encoding = "base64", data = "AQAAAAIAAAAAAAAAAwAAAAQAAAABAACA" },
    { type = "objectgroup", objects = { { id = 1, shape = "text", text = "Hello" }, { shape = "point", gid = 5 } } },
  },
}
