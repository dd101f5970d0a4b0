-- Hooded figures climb and descend an endless staircase, after Escher's "Ascending and Descending".
local view = param("view", "trick", { "trick", "reveal" })
local lens = param("lens", "normal", { "normal", "fisheye", "bulge" })

-- The stairs really rise all the way round, and stop in mid-air. But they stop exactly on the line from the eye to
-- where they began, and are smaller there by just as much as they are nearer, so from the eye the two ends meet.
local focus = { 5.2, -0.3, 5.2 }
local away = lens == "fisheye" and 7 or 26
local eye = { focus[1] + away, focus[2] + 1.1 * away, focus[3] + away }
local steps = { 10, 10, 4, 4 } -- In each flight, with its landing.
local rise, side, walk, ground = 0.14, 7, 1.6, -3.4
local climb = rise * (steps[1] + steps[2] + steps[3] + steps[4])
local shrink = 1 - climb / eye[2]
local gap = eye[1] * climb / eye[2]
local corners = { { 0, 0 }, { side, 0 }, { side, side }, { gap, side }, { gap, gap } }

local function rock(a, b) return { color = stone { a, b, size = 0.9 }, bump = stone { size = 0.25 }, bump_depth = 0.07, ambient = 0.2 } end
local sandstone, limestone, terracotta = rock("#f0c898", "#d8a070"), rock("#fff6e0", "#e8d4b0"), rock("#d86040", "#a84030")
local shade = { color = "#6c4050", ambient = 0.25 }

local function block(x1, x2, y1, y2, z1, z2, material)
  return box { size = { x2 - x1, y2 - y1, z2 - z1 }, at = { (x1 + x2) / 2, (y1 + y2) / 2, (z1 + z2) / 2 }, material = material }
end

-- An arch that runs along z, to cut doors and windows with.
local function arch(x, y, z, wide, tall, deep)
  return {
    block(x - wide / 2, x + wide / 2, y, y + tall - wide / 2, z - deep, z + deep),
    cylinder { radius = wide / 2, height = 2 * deep, at = { x, y + tall - wide / 2, z }, rotate = { 90, 0, 0 } },
  }
end

-- Each flight is built along its own x axis, from the landing that it starts on, with the courtyard towards +z.
local flights, level = {}, 0
local function breadth(flight) return walk * shrink ^ ((flight - 1) / 3) end
for i, count in ipairs(steps) do
  local from, to = corners[i], corners[i + 1]
  local length = math.abs(to[1] - from[1] + to[2] - from[2])
  local back, first, last = -breadth(math.max(i - 1, 1)) / 2, breadth(math.max(i - 1, 1)) / 2, length - breadth(math.min(i + 1, 4)) / 2
  flights[i] = {
    at = { from[1], 0, from[2] }, rotate = { 0, 90 - 90 * i, 0 },
    level = level, count = count, length = length, back = back, first = first, last = last, half = breadth(i) / 2,
  }
  level = level + count * rise
end

local function wing(flight)
  local half, tread = flight.half, (flight.last - flight.first) / (flight.count - 1)
  local stairs, windows = {}, group { material = shade }
  for step = 0, flight.count - 1 do
    local near, far = step == 0 and flight.back or flight.first + (step - 1) * tread, flight.first + step * tread
    local top = flight.level + step * rise
    stairs[#stairs + 1] = {
      block(near, far, flight.level - 0.3, top - rise, -half, half),
      block(near - 0.03, far, top - rise, top, -half - 0.05, half + 0.05, limestone),
    }
  end
  for y = flight.level - 1.7, ground + 0.5, -1.9 do
    for x = 0, flight.last - 0.4, 1.4 do
      windows[#windows + 1] = { arch(x, y, -half, 0.55, 1.1, 0.25), x > 1 and arch(x, y, half, 0.55, 1.1, 0.25) }
    end
  end
  return group {
    at = flight.at, rotate = flight.rotate, material = sandstone, stairs,
    difference { block(flight.back, flight.last, ground, flight.level - 0.3, -half, half), windows },
  }
end

local function monk(robe, phase)
  local cloth = { color = robe, ambient = 0.25 }
  return group {
    material = cloth, rotate = { 4 * math.sin(phase), 0, -5 },
    cone { radius = 0.24, height = 1.1, at = { 0, 0.55, 0 } },
    sphere { radius = 0.17, at = { 0, 0.56, 0 }, scale = { 0.95, 1.3, 1.1 } },
    difference {
      at = { 0.04, 0.86, 0 },
      sphere { radius = 0.15 },
      sphere { radius = 0.11, at = { 0.09, -0.01, 0 }, material = "#180c14" },
    },
    cone { radius = 0.125, height = 0.26, at = { -0.07, 1.01, 0 }, rotate = { 0, 0, 36 } },
  }
end

-- The monk who has come `round` of the way, from 0 to 1, in a lane left or right of the middle.
local function walker(round, lane, robe)
  local along = round * (4 * side - 2 * gap)
  local i = 1
  while i < 4 and along > flights[i].length do along, i = along - flights[i].length, i + 1 end
  local flight = flights[i]
  local stepsUp = math.min(math.max((along - flight.first) / (flight.last - flight.first) * (flight.count - 1) + 0.8, 0), flight.count)
  return group {
    at = flight.at, rotate = flight.rotate,
    group { at = { along, flight.level + stepsUp * rise, lane }, scale = shrink ^ round, rotate = { 0, lane > 0 and 180 or 0, 0 }, monk(robe, 0) },
  }
end

local building = {}
for i, flight in ipairs(flights) do building[i] = wing(flight) end
local monks = {}
for i = 0, 5 do monks[i + 1] = { walker((i + t) / 6, -0.35, "#b01c30"), walker((i + 1.5 - t) / 6 % 1, 0.35, "#2c3468") } end

return scene {
  duration = 4,
  rect { size = 40, fill = linear { from = { 0, 1 }, to = { 0, -1 }, "#2c3468", "#b06888", "#f8b890" } },
  world {
    camera {
      at = view == "trick" and eye or { 40, 22, -6 }, look_at = focus,
      projection = lens == "fisheye" and "fisheye" or "perspective", fov = lens == "fisheye" and 75 or 19,
      bulge = lens == "bulge" and { radius = 0.9, strength = 0.6 },
    },
    sun { direction = { -1, -1.3, -0.25 }, radius = 0.06, color = "#fff0d8", power = 1.05 },
    sun { direction = { 0.1, -0.5, -1 }, color = "#a8a0ff", power = 0.3, shadows = false },
    building, monks,
    block(-2, 10, ground - 0.5, ground, -2, 10, limestone),
  },
}
