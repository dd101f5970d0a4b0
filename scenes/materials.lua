-- A still life on a chessboard: mirrors, glass, marble, a painted pillar, bumps, CSG and soft shadows.
local turn = 2 * math.pi * t

local function polished(color) return { color = color, specular = 0.5, shininess = 80 } end
local function block(w, h, d, at) return box { size = { w, h, d }, at = at } end
local function drum(radius, bottom, top)
  return cylinder { radius = radius, height = top - bottom, at = { 0, (bottom + top) / 2, 0 } }
end
local function ring(radius, tube, y) return torus { radius = radius, tube = tube, at = { 0, y, 0 } } end

local board = group {
  box {
    size = { 8, 0.2, 8 }, at = { 0, -0.1, 0 },
    material = { color = checker { "#2a2024", "#e6d8bc" }, reflect = 0.1 },
  },
  box { size = { 8.7, 0.3, 8.7 }, at = { 0, -0.17, 0 }, material = polished("#74381a") },
}

local mirror = sphere {
  at = { -0.5, 1.1, -0.5 }, radius = 1.1,
  material = { ambient = 0, diffuse = 0.03, specular = 1, shininess = 400, reflect = 0.85 },
}

local fuzzyMirror = sphere {
  at = { 2.8, 0.72, 1.9 }, radius = 0.72,
  material = {
    color = "#ffb840", model = "cook-torrance", metallic = 0.85, roughness = 0.3, reflect = 0.8, blur = 0.15,
  },
}

local glassOverMarble = group {
  at = { -2.1, 0, 2.3 },
  group { drum(1.1, 0, 0.22), material = polished(marble { "#f2f0e8", "#084840", size = 0.8 }) },
  sphere {
    at = { 0, 1.02 + 0.05 * math.sin(turn), 0 }, radius = 0.72,
    material = {
      ambient = 0, diffuse = 0.1, specular = 1, shininess = 300, reflect = 0.08,
      transmit = { 0.86, 0.93, 0.93 }, ior = 1.5,
    },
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
  at = { -2.7, 0, -2.4 }, material = polished(marble { "#f0e8d8", "#a09078", size = 1.2 }),
  block(1.7, 0.22, 1.7, { 0, 0.11, 0 }), ring(0.68, 0.13, 0.33),
  cylinder {
    radius = 0.66, height = 2.4, at = { 0, 1.6, 0 }, rotate = { 0, 180 * t + 110, 0 },
    material = { color = sunset, ambient = 0.3 },
  },
  ring(0.66, 0.11, 2.85), block(1.6, 0.2, 1.6, { 0, 3.02, 0 }),
}

local stair = group {
  at = { 0.9, 0, -1.9 }, rotate = { 0, 25, 0 },
  material = { color = stone { "#f0bc88", "#c88058", size = 0.6 }, bump = stone { size = 0.25 }, bump_depth = 0.18 },
}
for i = 1, 5 do
  local tread = i < 5 and 0.45 or 1
  stair[i] = block(tread, 0.4 * i, 1.8, { 0.45 * (i - 1) + tread / 2, 0.2 * i, 0 })
end

-- CSG: a rook with notched battlements, and a die that is a box within a ball, less its pips.
local rook = difference {
  at = { 2.98, 2, -2.87 }, scale = 0.9, material = polished("#f0e6d0"),
  union {
    drum(0.45, 0, 0.16), ring(0.36, 0.08, 0.2), cone { radius = 0.36, height = 2.4, at = { 0, 1.36, 0 } },
    drum(0.36, 1, 1.42),
  },
  drum(0.25, 1.2, 3), block(1, 0.4, 0.14, { 0, 1.46, 0 }), block(0.14, 0.4, 1, { 0, 1.46, 0 }),
}
local pips = group { material = "white" }
for _, at in ipairs {
  { 0, 1, 0 }, { -1, -0.42, -0.42 }, { -1, 0.42, 0.42 }, { 1, 0, 0 }, { 1, -0.42, 0.42 }, { 1, 0.42, -0.42 },
  { -0.42, -0.42, 1 }, { 0.42, -0.42, 1 }, { -0.42, 0.42, 1 }, { 0.42, 0.42, 1 },
} do pips[#pips + 1] = sphere { at = at, radius = 0.2 } end
local die = difference {
  at = { 0.7, 0.42, 2.9 }, scale = 0.447, rotate = { 0, -25, 0 }, material = polished("#c80c28"),
  intersection { box { size = 1.88 }, sphere { radius = 1.33 } },
  pips,
}

-- The sky is a picture too, on the inside of a great ball, so that the mirrors have something to show.
local dusk = drawing {
  size = { 2, 256 },
  rect {
    size = 256,
    fill = linear { from = { 0, 70 }, to = { 0, 0 }, "#5888b8", "#205078", "#143450", "#285070", "#d09088", "#ffd8a8" },
  },
}
local sky = sphere { radius = 500, shadows = false, material = { color = dusk, ambient = 1, diffuse = 0 } }
local lake = plane {
  at = { 0, -0.32, 0 },
  material = { ambient = 0, diffuse = 0, reflect = 1, bump = stone { size = 2.6 }, bump_depth = 0.007 },
}

local cutOut = background and background.a == 0 -- On `transparent`, the board floats alone.

return scene {
  duration = 6,
  world {
    sky = cutOut and "#5888b8",
    camera {
      at = { 2.5 * math.sin(turn) - 1, 7.6, 19 }, look_at = { 0, 0.85, 0 },
      fov = width > 1.25 * height and 21.5 or 28,
    },
    light { at = { 9, 9.5, 4 }, radius = 1.7, color = "#fff0dc", power = 2.7, reach = 13 },
    light { at = { -3, 3, 11 }, color = "#d8dcff", power = 0.65, reach = 12, shadows = false },
    not background and sky, not cutOut and lake,
    board, mirror, fuzzyMirror, glassOverMarble, pillar, stair, rook, die,
  },
}
