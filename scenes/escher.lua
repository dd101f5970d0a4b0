-- Hooded figures climb and descend an endless staircase, after Escher's "Ascending and Descending".
local view = param("view", "trick", { "trick", "reveal" })
local lens = param("lens", "normal", { "normal", "fisheye", "bulge" })

-- The stairs really rise all the way round, and stop in mid-air. But they stop exactly on the line from the eye to
-- where they began, and are smaller there by just as much as they are nearer, so from the eye the two ends meet.
local focus = { 6.2, -0.9, 6.2 }
local away = lens == "fisheye" and 7 or 24
local eye = { focus[1] + away, focus[2] + 1.25 * away, focus[3] + away }
local side, walk, ground = 10.4, 1.8, -3.6
local gap = 6.1 -- From the foot of the stairs to their head, in x and in z.
local climb = gap * eye[2] / eye[1]
local shrink = 1 - gap / eye[1]

-- Each flight has its own space: it runs along x from the middle of a landing, with the courtyard towards +z.
local flights = {
  { at = { 0, 0, 0 }, length = side, steps = 8 },
  { at = { side, 0, 0 }, length = side, steps = 8 },
  { at = { side, 0, side }, length = side - gap, steps = 4 },
  { at = { gap, 0, side }, length = side - gap, steps = 4 },
}
local rise = climb / 24
local bend = 1.3 -- The length of the walk round a landing.
local level, circuit = 0, 0
local function halfWidth(i) return walk / 2 * shrink ^ ((math.min(math.max(i, 1), 4) - 1) / 3) end
for i, flight in ipairs(flights) do
  flight.rotate, flight.level = { 0, 90 - 90 * i, 0 }, level
  flight.half, flight.landing = halfWidth(i), halfWidth(i - 1)
  flight.run = flight.length - flight.landing - halfWidth(i + 1)
  flight.tread = flight.run / (flight.steps - 1)
  level, circuit = level + flight.steps * rise, circuit + bend + flight.run
end

local function rock(a, b, size)
  return { color = stone { a, b, size = size or 1.1 }, bump = stone { size = 0.3 }, bump_depth = 0.09, ambient = 0.2 }
end
local sandstone, brick, lawn = rock("#fad8b0", "#e0a880"), rock("#d0583c", "#a03c34"), rock("#8ca868", "#5c8860", 2)
local treads = { rock("#fffaec", "#f0e2c8"), rock("#ecd0a8", "#d8b48c") }
local gloom = { color = "#542c48", ambient = 0.3 }

local function block(x1, x2, y1, y2, z1, z2, material)
  return box {
    size = { x2 - x1, y2 - y1, z2 - z1 }, at = { (x1 + x2) / 2, (y1 + y2) / 2, (z1 + z2) / 2 },
    material = material,
  }
end

-- A cutter for doors and windows, which runs along z.
local function arch(x, y, z, wide, tall, deep)
  return {
    block(x - wide / 2, x + wide / 2, y, y + tall - wide / 2, z - deep, z + deep),
    cylinder { radius = wide / 2, height = 2 * deep, at = { x, y + tall - wide / 2, z }, rotate = { 90, 0, 0 } },
  }
end

-- One side of the building: a wall with a column of windows under every other step, and its flight on top.
local function wing(flight, lowestSill)
  local half, parts = flight.half, {}
  for step = 0, flight.steps - 1 do
    local far = flight.landing + step * flight.tread
    local near = step == 0 and -flight.landing or far - flight.tread
    local top = flight.level + step * rise
    local windows = group { material = gloom }
    for sill = top - 1.9, step % 2 == 0 and lowestSill or top, -1.8 do
      local window = arch((near + far) / 2, sill, -half, 0.48, 1.05, 0.2)
      local twin = step == 0 and group { window, rotate = { 0, 90, 0 } } or group { window, at = { 0, 0, 2 * half } }
      windows[#windows + 1] = { window, twin }
    end
    parts[step + 1] = {
      difference { block(near, far, ground - 3, top - 0.42, -half, half), windows },
      block(near, far, top - 0.42, top - 0.01, -half - 0.05, half + 0.05, brick),
      block(near + 0.08, far, top - 0.02, top, -half - 0.04, half + 0.04, treads[step % 2 + 1]),
    }
  end
  return group { parts, at = flight.at, rotate = flight.rotate }
end

-- A cloister under a lean-to roof, along x and facing +z.
local function cloister(length, bays)
  local arches = group { material = gloom }
  local roof = group { at = { 0, 2.75, 0 }, rotate = { 26, 0, 0 }, material = brick }
  for i = 1, bays do arches[i] = arch((i - 0.5) * length / bays, -1, 1.5, 0.8, 2.5, 0.5) end
  for i = 0, 4 * bays do
    roof[i + 1] = cylinder {
      radius = 0.15, height = 1.9, at = { i * length / bays / 4, 0, 0.9 }, rotate = { 90, 0, 0 },
    }
  end
  local slope = plane { at = roof.at, rotate = roof.rotate }
  return { difference { intersection { block(0, length, 0, 3, 0, 1.5), slope }, arches }, roof }
end

local function tower(half, tall)
  local function crossed(cutter) return { cutter, group { cutter, rotate = { 0, 90, 0 } } } end
  return {
    difference {
      block(-half, half, 0, tall, -half, half),
      crossed(arch(0, tall - 1.75, 0, half, 1.45, 2 * half)),
      group {
        crossed { arch(0, tall - 4, half, 0.3, 1, 0.2), arch(0, tall - 6.4, half, 0.3, 1, 0.2) },
        material = gloom,
      },
    },
    block(-half - 0.1, half + 0.1, tall - 2.15, tall - 1.95, -half - 0.1, half + 0.1, brick),
    block(-half - 0.15, half + 0.15, tall, tall + 0.15, -half - 0.15, half + 0.15, treads[1]),
    intersection {
      at = { 0, tall + 0.15, 0 }, material = { color = stone { "#58b0a0", "#2c7880" }, ambient = 0.2, specular = 0.3 },
      sphere { radius = 0.95 * half, scale = { 1, 1.15, 1 } }, block(-2, 2, 0, 3, -2, 2),
    },
    cone { radius = 0.1, height = 0.7, at = { 0, tall + 1.1 * half + 0.45, 0 }, material = "gold" },
  }
end

local function cypress(x, z, tall)
  return sphere {
    at = { x, ground + 0.45 * tall, z }, scale = { 0.15 * tall, tall / 2, 0.15 * tall },
    material = rock("#40805c", "#1c4c48", 0.25),
  }
end

-- A figure who faces +x.
local function monk(robe, stride)
  return group {
    material = { color = robe, ambient = 0.3 }, rotate = { 4 * math.sin(stride), 0, -6 }, scale = 1.35,
    cone { radius = 0.25, height = 0.98, at = { 0, 0.47, 0 } },
    sphere { radius = 0.16, at = { 0, 0.56, 0 }, scale = { 0.95, 1.3, 1.15 } },
    torus { radius = 0.13, tube = 0.055, at = { 0.08, 0.54, 0 }, rotate = { 0, 0, -30 } },
    difference {
      at = { 0.04, 0.85, 0 },
      union {
        sphere { radius = 0.145 },
        cone { radius = 0.125, height = 0.22, at = { -0.06, 0.17, 0 }, rotate = { 0, 0, 20 } },
      },
      sphere { radius = 0.11, at = { 0.09, 0, 0 }, material = "#180c14" },
    },
    sphere { radius = 0.075, at = { 0.085, 0.84, 0 }, material = { color = "#f0c0a0", ambient = 0.3 } },
  }
end

-- Stands a monk a `share` of the way round: in the outer lane going up, or in the inner one going down.
local function walker(share, climbs)
  local i, x = 1, share * circuit
  while i < 4 and x > bend + flights[i].run do x, i = x - bend - flights[i].run, i + 1 end
  local flight, size = flights[i], shrink ^ share
  local turned, beyond = math.min(x / bend, 1), math.max(x - bend, 0) -- Round the landing, then up the flight.
  local steps = turned + beyond / flight.tread
  local y = flight.level + rise * (steps // 1 + ease("in_out", math.max(2 * (steps % 1) - 1, 0)))
  local out = mix(flight.landing, flight.half, turned) + (climbs and 0.4 or -0.4) * size
  local figure = monk(climbs and "#c01830" or "#303c88", 2 * math.pi * 24 * share)
  return group {
    at = flight.at, rotate = flight.rotate,
    group {
      at = { flight.landing + beyond, y, flight.half }, rotate = { 0, 90 - 90 * turned, 0 },
      group { figure, at = { 0, 0, -out }, scale = size, rotate = { 0, climbs and 0 or 180, 0 } },
    },
  }
end

local building = group {
  material = sandstone,
  wing(flights[1], ground - 2.5), wing(flights[2], ground + 3.1),
  wing(flights[3], ground + 1.8), wing(flights[4], ground + 0.6),
  group { cloister(9.6, 8), at = { side + flights[2].half, ground, 10 }, rotate = { 0, 90, 0 } },
  group { tower(1, lens == "fisheye" and 8 or 9.8), at = { gap - 1.5, ground, side + 1.3 } },
  difference {
    at = { 8.6, ground, side + flights[3].half },
    block(-1, 1, 0, 2, 0, 0.35, treads[1]), group { arch(0, -1, 0.3, 1.1, 2.6, 0.25), material = gloom },
  },
}

-- The courtyard is a deep well, because the foot of its walls would give the trick away.
local island = difference {
  union {
    at = { 6, ground, 6 },
    cylinder { radius = 9.5, height = 0.3, at = { 0, -0.15, 0 }, material = lawn },
    cylinder { radius = 9.4, height = 3, at = { 0, -1.7, 0 }, material = rock("#b88470", "#74506c") },
  },
  block(0.5, side, ground - 3, 0, 0, 5.5, gloom),
}

local monks = {}
for i = 0, 5 do monks[i + 1] = { walker((i + 0.3 + t) / 6 % 1, true), walker((i + 1.8 - t) / 6 % 1, false) } end

local top, stars = math.max(height / width, 1), {}
for i = 1, 160 do
  local y = 2 * random(i, "y") + 0.3
  stars[i] = circle { at = { 5 * random(i, "x") - 2.5, y }, radius = 0.002 + 0.004 * random(i) ^ 2, opacity = y - 0.3 }
end
local moon = path {
  "M -.5 .87 A 1 1 0 1 0 -.5 -.87 A .88 .88 0 1 1 -.5 .87", at = { 0.8, 0.78 }, rotate = -30, scale = 0.085,
  fill = "#fff0d0", glow = 0.8,
}

-- To reveal the gap, the camera leaves the eye and sways at the side.
local swing = 0.25 * math.sin(2 * math.pi * t) - 0.2
local aside = { focus[1] + 1.7 * away * math.cos(swing), 1.15 * away, focus[3] + 1.7 * away * math.sin(swing) }

local dusk = linear { from = { 0, top }, to = { 0, -top }, "#202860", "#94588c", "#f8b48c" }

return scene {
  duration = 5,
  not background and { rect { size = 100, fill = dusk }, stars, moon },
  world {
    camera {
      at = view == "trick" and eye or aside, look_at = view == "trick" and focus or { 6, 0.6, 6 },
      projection = lens == "fisheye" and "fisheye" or "perspective",
      fov = (lens == "fisheye" and 78 or 22.5) * (width > 1.15 * height and 1 or 1.1),
      bulge = lens == "bulge" and { radius = 1, strength = 0.8 },
    },
    sun { direction = { -1, -1.15, -0.12 }, radius = 0.06, color = "#fff0d8", power = 1.1 },
    sun { direction = { -0.1, -0.3, -1 }, color = "#b0a0ff", power = 0.3, shadows = false },
    building, monks, island, cypress(4.2, 14.2, 3.6), cypress(5.8, 14.4, 2.6), cypress(11, 12.6, 2),
  },
}
