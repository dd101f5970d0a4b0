-- A still life on a chessboard: mirrors, glass, marble, a painted pillar, bumps, CSG and soft shadows.
local turn = 2 * math.pi * t

local function polished(color) return { color = color, specular = 0.5, shininess = 80 } end
local function block(w, h, d, at) return box { size = { w, h, d }, at = at } end
local function drum(radius, bottom, top) return cylinder { radius = radius, height = top - bottom, at = { 0, (bottom + top) / 2, 0 } } end
local function ring(radius, tube, y) return torus { radius = radius, tube = tube, at = { 0, y, 0 } } end

local board = group {
  box { size = { 8, 0.2, 8 }, at = { 0, -0.1, 0 }, material = { color = checker { "#2a2024", "#e6d8bc" }, reflect = 0.1 } },
  box { size = { 8.7, 0.3, 8.7 }, at = { 0, -0.17, 0 }, material = polished(marble { "#6a3418", "#40190a", size = 0.2 }) },
}

local mirror = sphere {
  at = { -0.3, 1.15, -0.5 }, radius = 1.15,
  material = { ambient = 0, diffuse = 0.03, specular = 1, shininess = 400, reflect = 0.85 },
}

local fuzzyMirror = sphere {
  at = { 2.6, 0.8, 0.9 }, radius = 0.8,
  material = { color = "#ffb840", model = "cook-torrance", metallic = 0.7, roughness = 0.35, reflect = 0.45, blur = 0.12 },
}

local glassOverMarble = group {
  at = { -2.3, 0, 2 },
  group { drum(1.1, 0, 0.22), material = polished(marble { "#f2f0e8", "#186058", size = 0.4 }) },
  sphere {
    at = { 0, 1.02 + 0.05 * math.sin(turn), 0 }, radius = 0.72,
    material = { ambient = 0, diffuse = 0.1, specular = 1, shininess = 300, reflect = 0.08, transmit = { 0.86, 0.93, 0.93 }, ior = 1.5 },
  },
}

-- The pillar's picture is painted here, with 2D nodes. `image { "photo.jpg" }` would do in its place.
local function hills(level, waves, color)
  local points = { { 1, -1.1 }, { -1, -1.1 } }
  for i = 0, 64 do points[i + 3] = { i / 32 - 1, level + 0.07 * math.sin(waves * math.pi * i / 32 + 9 * level) } end
  return polygon { points, fill = color }
end
local sunset = drawing {
  size = 256, times = { 2, 1 },
  rect { size = 2, fill = linear { from = { 0, 1 }, to = { 0, -0.3 }, "#24307c", "#b04890", "#ff8850", "#ffd878" } },
  heart { size = 0.46, at = { 0, 0.25 }, fill = "#fff6d8" },
  hills(-0.3, 2, "#c04068"), hills(-0.52, 3, "#702860"), hills(-0.76, 2, "#281c48"),
}
local pillar = group {
  at = { -2.7, 0, -2.4 }, material = polished(marble { "#f0e8d8", "#a09078", size = 0.7 }),
  block(1.7, 0.22, 1.7, { 0, 0.11, 0 }), ring(0.68, 0.13, 0.33),
  cylinder { radius = 0.66, height = 2.4, at = { 0, 1.6, 0 }, rotate = { 0, 180 * t + 110, 0 }, material = { color = sunset, ambient = 0.3 } },
  ring(0.66, 0.11, 2.85), block(1.6, 0.2, 1.6, { 0, 3.02, 0 }),
}

local stair = group {
  at = { 2.4, 0, -1.2 },
  material = { color = stone { "#d09868", "#a86844", size = 0.6 }, bump = stone { size = 0.22 }, bump_depth = 0.25 },
}
for i = 1, 5 do stair[i] = block(2, 0.36 * i, 0.5, { 0, 0.18 * i, 0.25 - 0.5 * i }) end

-- CSG: a rook with notched battlements, and a die that is a box within a ball, less its pips.
local rook = difference {
  at = { 2.4, 1.8, -3.3 }, scale = 0.85, material = polished("#f0e6d0"),
  union { drum(0.45, 0, 0.16), ring(0.36, 0.08, 0.2), cone { radius = 0.36, height = 2.4, at = { 0, 1.36, 0 } }, drum(0.36, 1, 1.42) },
  drum(0.25, 1.2, 3), block(1, 0.4, 0.14, { 0, 1.46, 0 }), block(0.14, 0.4, 1, { 0, 1.46, 0 }),
}
local pips = group { material = "white" }
for _, at in ipairs {
  { 0, 1, 0 }, { -1, -0.42, -0.42 }, { -1, 0.42, 0.42 }, { 1, 0, 0 }, { 1, -0.42, 0.42 }, { 1, 0.42, -0.42 },
  { -0.42, -0.42, 1 }, { 0.42, -0.42, 1 }, { -0.42, 0.42, 1 }, { 0.42, 0.42, 1 },
} do pips[#pips + 1] = sphere { at = at, radius = 0.2 } end
local die = difference {
  at = { 0.6, 0.5, 2.6 }, scale = 0.53, rotate = { 0, -25, 0 }, material = polished("#c80c28"),
  intersection { box { size = 1.88 }, sphere { radius = 1.33 } },
  pips,
}

local lamp = { -7, 10, 7 }
return scene {
  duration = 6,
  world {
    camera {
      at = { 2.5 + 1.5 * math.sin(turn), 6, 13 }, look_at = { 0, 0.7, 0 },
      fov = width > 1.25 * height and 32 or 40,
    },
    fog { color = "#1c2430", start = 17, distance = 7 },
    light { at = lamp, radius = 1.6, color = "#fff0dc", power = 2.2, reach = 13 },
    light { at = { 9, 7, 3 }, radius = 2, color = "#a8c4ff", power = 0.7, reach = 12 },
    sphere { at = lamp, radius = 2, shadows = false, material = { ambient = 2, diffuse = 0 } },
    plane { at = { 0, -0.32, 0 }, material = "#34485c" },
    board, mirror, fuzzyMirror, glassOverMarble, pillar, stair, rook, die,
  },
}
