-- A jelly creature of blobs and spheres hops, juggles and changes colour, while a firefly circles it.
local sin, cos, pi = math.sin, math.cos, math.pi
local turn = 2 * pi * t

local hop = 4 * t % 1                      -- Four hops to a loop: it flies, lands and squashes.
local flying = hop < 0.6
local lift = flying and 0.32 * sin(pi * hop / 0.6) or 0
local stretch = 1 + 0.08 * sin(2 * pi * (hop - 0.05))
local flop = sin(2 * pi * (hop - 0.25))    -- The ears and arms lag behind the body.
local hue = 170 + 360 * t
local firefly = { 2.1 * sin(turn + 0.9), 2.1 + 0.45 * cos(2 * turn) - 0.5 * cos(turn + 0.9), 2.1 * cos(turn + 0.9) }

local function ball(x, y, z, radius, material) return sphere { at = { x, y, z }, radius = radius, material = material } end
local function glossy(color, ambient) return { color = color, ambient = ambient or 0.22, specular = 0.5, shininess = 60 } end
local function glowing(color) return { color = color, ambient = 1, diffuse = 0 } end
local function both(part) return { part(-1), part(1) } end
local jelly = glossy(hsv(hue, 0.5, 0.98))

local body = blob {
  blend = 0.25,
  ball(0, 0.72, 0, 0.66),
  ball(0, 1.4, 0.05, 0.68),
  both(function(side)
    return {
      ball(side * 0.36, 0.17, 0.36, 0.17),
      ball(side * 0.74, 0.92 + 0.04 * flop, 0.2, 0.11),
      ball(side * 0.93, 1 + 0.12 * flop, 0.28, 0.13),
      ball(side * 0.33, 2.1, 0, 0.1),
      ball(side * (0.42 - 0.03 * flop), 2.33, 0, 0.14),
      ball(side * (0.53 - 0.09 * flop), 2.56 + 0.03 * flop, 0, 0.18),
    }
  end),
}

-- The eyes follow the firefly, and blink once.
local open = keys { { 0.66, 1 }, { 0.68, 0.08 }, { 0.71, 1 } }
local function eye(side)
  return group {
    at = { side * 0.27, 1.52, 0.62 }, rotate = { -8, side * 20, 0 }, scale = { 1, 1.2 * open, 0.6 },
    ball(0, 0, 0, 0.14, glossy("#140a20")),
    ball(0.02 * firefly[1], 0.055, 0.115, 0.04, glowing("white")),
  }
end
local function cheek(side)
  return sphere { at = { side * 0.45, 1.3, 0.53 }, radius = 0.12, scale = { 1, 0.7, 0.4 }, rotate = { 0, side * 42, 0 }, material = glossy("#ff7096", 0.4) }
end
local mouth = difference {
  at = { 0, 1.35, 0.7 }, scale = { 1, 1 + 0.25 * flop, 0.5 }, material = "#50102c",
  sphere { radius = 0.12 }, box { size = 0.4, at = { 0, 0.2, 0 } },
}

local playmates = {}
for i = 1, 7 do
  local angle = 2 * pi * (i + t) / 7
  local bounce = math.abs(sin(2 * turn + 3 * angle))
  local radius = 0.17 + 0.04 * sin(2 * angle)
  playmates[i] = ball(1.75 * sin(angle), radius + 0.35 * bounce, 1.75 * cos(angle), radius, glossy(hsv(math.deg(angle), 0.65, 1)))
end

return scene {
  duration = 4,
  world {
    bounces = 1,
    camera { at = { 0, 2.6, 8 }, look_at = { 0, 1.3, 0 }, fov = 31 },
    fog { color = "#191238", start = 9, distance = 4 },
    light { at = { -4, 6, 7 }, color = "#e8e4ff", power = 1.2, reach = 11 },
    group {
      at = firefly,
      light { color = "#ffd080", power = 2.2, reach = 1.4 },
      sphere { radius = 0.08, shadows = false, material = glowing("#fff2c0") },
    },
    plane { material = { color = "#463a80", reflect = 0.15 } },
    group {
      at = { 0, lift, 0 }, rotate = { 0, 16 * sin(turn + 0.9), 4 * sin(2 * turn) },
      scale = { stretch ^ -0.5, stretch, stretch ^ -0.5 }, material = jelly,
      body, both(eye), both(cheek), mouth,
    },
    playmates,
  },
}
