-- Particles. They are only for show, so no rule depends on them.
local GLOW = moth.graphics.load_image("art/glow.png", { filter = "linear" })
local FLAME = { { 1, 0.96, 0.75, 1 }, { 0.97, 0.61, 0.25, 1 }, { 0.69, 0.2, 0.25, 0 } }

return {
  exhaust = moth.particles.new {
    image = GLOW,
    blend = "add",
    spread = 0.45,
    speed = { 60, 220 },
    lifetime = { 0.15, 0.4 },
    scales = { 0.7, 0.3 },
    colors = FLAME,
  },
  fire = moth.particles.new {
    image = GLOW,
    blend = "add",
    speed = { 20, 320 },
    drag = 2.5,
    lifetime = { 0.4, 1.2 },
    scales = { 1.8, 0.4 },
    colors = FLAME,
  },
  dust = moth.particles.new {
    area = { 24, 24 },
    speed = { 30, 220 },
    drag = 2,
    lifetime = { 0.3, 0.9 },
    scale = { 2, 5 },
    spin = { -6, 6 },
    colors = { { 1, 0.96, 0.75, 1 }, { 0.56, 0.57, 0.65, 1 }, { 0.39, 0.4, 0.49, 0 } },
  },
}
