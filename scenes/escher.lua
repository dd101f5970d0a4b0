-- Hooded figures climb and descend an endless staircase, after Escher's "Ascending and Descending".
local view = param("view", "trick", { "trick", "reveal" })
local lens = param("lens", "normal", { "normal", "fisheye", "bulge" })

-- The stairs really rise all the way round, and stop in mid-air. But they stop exactly on the line from the eye to
-- where they began, and are smaller there by just as much as they are nearer, so from the eye the two ends meet.
local focus = { 6.2, -0.9, 6.2 }
local away = lens == "fisheye" and 7.5 or 24
local eye = { focus[1] + away, focus[2] + 1.25 * away, focus[3] + away }
local side, gap, walk, ground = 10.4, 6.1, 1.8, -3.6
local climb = gap * eye[2] / eye[1]
local shrink = 1 - gap / eye[1]

-- Each flight has its own space: it runs along x from the middle of a landing, with the courtyard towards +z.
local flights = {
  { at = { 0, 0, 0 }, length = side, steps = 8 },
  { at = { side, 0, 0 }, length = side, steps = 8 },
  { at = { side, 0, side }, length = side - gap, steps = 4 },
  { at = { gap, 0, side }, length = side - gap, steps = 4 },
}
local rise, level = climb / 24, 0
local function halfWidth(i) return walk / 2 * shrink ^ ((math.min(math.max(i, 1), 4) - 1) / 3) end
for i, flight in ipairs(flights) do
  flight.rotate, flight.level, flight.half, flight.landing = { 0, 90 - 90 * i, 0 }, level, halfWidth(i), halfWidth(i - 1)
  flight.finish = flight.length - halfWidth(i + 1)
  flight.tread = (flight.finish - flight.landing) / (flight.steps - 1)
  level = level + flight.steps * rise
end

local function rock(a, b, size)
  return { color = stone { a, b, size = size or 1.1 }, bump = stone { size = 0.3 }, bump_depth = 0.09, ambient = 0.2 }
end
local sandstone, brick, lawn = rock("#fad8b0", "#e0a880"), rock("#d0583c", "#a03c34"), rock("#8ca868", "#5c8860", 2)
local treads = { rock("#fffaec", "#f0e2c8"), rock("#ecd2ac", "#dcbc94") }
local gloom = { color = "#542c48", ambient = 0.3 }

local function block(x1, x2, y1, y2, z1, z2, material)
  return box { size = { x2 - x1, y2 - y1, z2 - z1 }, at = { (x1 + x2) / 2, (y1 + y2) / 2, (z1 + z2) / 2 }, material = material }
end

-- A cutter for doors and windows, which runs along z.
local function arch(x, y, z, wide, tall, deep)
  return {
    block(x - wide / 2, x + wide / 2, y, y + tall - wide / 2, z - deep, z + deep),
    cylinder { radius = wide / 2, height = 2 * deep, at = { x, y + tall - wide / 2, z }, rotate = { 90, 0, 0 } },
  }
end

-- One side of the building: a wall with a column of windows under every other step, and its flight on top.
local function wing(flight, number)
  local half, parts = flight.half, {}
  for step = 0, flight.steps - 1 do
    local far = flight.landing + step * flight.tread
    local near = step == 0 and -flight.landing or far - flight.tread
    local top = flight.level + step * rise
    local windows = group { material = gloom }
    for y = flight.level - 1.75, step % 2 == 0 and (number == 1 and ground - 2 or ground + 0.6) or math.huge, -1.8 do
      local x, sill = (near + far) / 2, y + step * rise / 2
      windows[#windows + 1] = { arch(x, sill, -half, 0.48, 1.05, 0.2), step > 0 and arch(x, sill, half, 0.48, 1.05, 0.2) }
      if step == 0 then windows[#windows + 1] = group { arch(0, sill, near, 0.48, 1.05, 0.2), rotate = { 0, 90, 0 } } end
    end
    parts[step + 1] = {
      difference { block(near, far, ground - 2, top - 0.42, -half, half), windows },
      block(near, far, top - 0.42, top - 0.03, -half - 0.04, half + 0.04, brick),
      block(near - 0.01, far, top - 0.03, top, -half - 0.06, half + 0.06, treads[(math.floor(top / rise + 0.5)) % 2 + 1]),
    }
  end
  return group { parts, at = flight.at, rotate = flight.rotate }
end

-- A cloister under a lean-to roof, along x and facing +z.
local function cloister(length, bays)
  local arches, tiles = group { material = gloom }, group { at = { 0, 2.75, 0 }, rotate = { 26, 0, 0 }, material = brick }
  for i = 1, bays do arches[i] = arch((i - 0.5) * length / bays, -1, 1.5, 0.8, 2.5, 0.5) end
  for i = 0, 4 * bays do tiles[i + 1] = cylinder { radius = 0.15, height = 1.9, at = { i * length / bays / 4, 0, 0.9 }, rotate = { 90, 0, 0 } } end
  local slope = plane { at = tiles.at, rotate = tiles.rotate }
  return { difference { intersection { block(0, length, 0, 3, 0, 1.5), slope }, arches }, tiles }
end

local function tower(half, tall)
  local function crossed(cutter) return { cutter, group { cutter, rotate = { 0, 90, 0 } } } end
  return {
    difference {
      block(-half, half, 0, tall, -half, half),
      crossed(arch(0, tall - 1.75, 0, half, 1.45, 2 * half)),
      group { crossed { arch(0, tall - 4, half, 0.3, 1, 0.2), arch(0, tall - 6.4, half, 0.3, 1, 0.2) }, material = gloom },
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
  return sphere { at = { x, ground + 0.45 * tall, z }, scale = { 0.15 * tall, tall / 2, 0.15 * tall }, material = rock("#40805c", "#1c4c48", 0.25) }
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
      union { sphere { radius = 0.145 }, cone { radius = 0.12, height = 0.18, at = { -0.13, 0.11, 0 }, rotate = { 0, 0, 50 } } },
      sphere { radius = 0.11, at = { 0.09, 0, 0 }, material = "#180c14" },
    },
    sphere { radius = 0.075, at = { 0.085, 0.84, 0 }, material = { color = "#f0c0a0", ambient = 0.3 } },
  }
end

-- Stands a monk `along` the whole staircase: in the outer lane going up, or in the inner one going down.
local circuit = 4 * side - 2 * gap
local function walker(along, climbs)
  local i, x = 1, along
  while i < 4 and x > flights[i].length do x, i = x - flights[i].length, i + 1 end
  local flight, size = flights[i], shrink ^ (along / circuit)
  local steps = math.min(math.max((x - flight.landing) / flight.tread + 1, 0), flight.steps)
  local y = flight.level + rise * (steps // 1 + ease("in_out", math.max(2 * (steps % 1) - 1, 0)))
  local figure = monk(climbs and "#c01830" or "#303c88", 3 * along)
  return group {
    at = flight.at, rotate = flight.rotate,
    group { figure, at = { x, y, (climbs and -0.38 or 0.38) * size }, scale = size, rotate = { 0, climbs and 0 or 180, 0 } },
  }
end

-- Its well keeps the foot of the courtyard's walls, which would give the trick away, out of sight.
local island = {
  difference {
    union {
      cylinder { radius = 9.5, height = 0.3, at = { 6, ground - 0.15, 6 }, material = lawn },
      cylinder { radius = 9.4, height = 2, at = { 6, ground - 1.2, 6 } },
    },
    block(0, side, ground - 2, 0, 0, 3.2),
    material = rock("#a87868", "#684858"),
  },
}

local building, monks = group { material = sandstone }, {}
for i, flight in ipairs(flights) do building[i] = wing(flight, i) end
building[5] = group { cloister(9.6, 8), at = { side + flights[2].half, ground, 10 }, rotate = { 0, 90, 0 } }
building[6] = group { tower(1, 9.6), at = { gap - 1.6, ground, side + 1.7 } }
for i = 0, 4 do monks[i + 1] = { walker((i + t) / 5 * circuit, true), walker((i + 1.5 - t) / 5 % 1 * circuit, false) } end

return scene {
  duration = 5,
  rect { size = 40, fill = linear { from = { 0, 1 }, to = { 0, -1 }, "#28306c", "#9c6090", "#f8b48c" } },
  world {
    camera {
      at = view == "trick" and eye or { 40, 22, -6 }, look_at = focus,
      projection = lens == "fisheye" and "fisheye" or "perspective", fov = lens == "fisheye" and 75 or 22.5,
      bulge = lens == "bulge" and { radius = 0.9, strength = 0.6 },
    },
    sun { direction = { -1, -1.15, -0.2 }, radius = 0.06, color = "#fff0d8", power = 1.1 },
    sun { direction = { -0.1, -0.3, -1 }, color = "#b0a0ff", power = 0.3, shadows = false },
    building, monks,
    island,
    cypress(6.8, 13.4, 3.2), cypress(8, 13.8, 2.3),
  },
}
