-- A jelly creature of blobs and spheres hops and changes colour, while a firefly circles it.
local sin, cos, pi = math.sin, math.cos, math.pi
local turn = 2 * pi * t

local hop = 4 * t % 1 -- Four hops to a loop: it flies, lands and squashes.
local lift = hop < 0.6 and 0.26 * sin(pi * hop / 0.6) or 0
local stretch = 1 + 0.09 * sin(2 * pi * (hop - 0.05))
local flop = sin(2 * pi * (hop - 0.25)) -- The ears and arms lag behind the body.
local hue = 165 + 360 * t
local orbit = turn + 1.1
local firefly = { 1.75 * sin(orbit), 1.9 - 1.1 * cos(orbit) + 0.5 * sin(orbit), 1.75 * cos(orbit) }

local function ball(x, y, z, radius, material)
  return sphere { at = { x, y, z }, radius = radius, material = material }
end
local function glossy(color) return { color = color, ambient = 0.24, specular = 0.4, shininess = 50 } end
local function glowing(color) return { color = color, ambient = 1, diffuse = 0 } end
local function both(part) return { part(-1), part(1) } end

local body = blob {
  blend = 0.22,
  ball(0, 0.68, 0, 0.6),
  ball(0, 1.42, 0.02, 0.71),
  both(function(side)
    return {
      ball(side * 0.33, 0.17, 0.36, 0.16), -- A foot,
      ball(side * 0.65, 0.8 + 0.03 * flop, 0.24, 0.08), -- an arm
      ball(side * 0.79, 0.84 + 0.1 * flop, 0.32, 0.11),
      ball(side * 0.31, 2.17, 0, 0.09), -- and an ear.
      ball(side * (0.39 - 0.03 * flop), 2.38, 0, 0.13),
      ball(side * (0.48 - 0.09 * flop), 2.6 + 0.03 * flop, 0, 0.17),
    }
  end),
}

-- A flattened ball, which lies on the head at so many degrees across and up.
local function feature(across, up, scale, parts)
  return group {
    at = { 0, 1.42, 0.02 }, rotate = { -up, across, 0 }, group { at = { 0, 0, 0.69 }, scale = scale, parts },
  }
end
local open = keys { { 0.66, 1 }, { 0.68, 0.08 }, { 0.71, 1 } }
local face = group {
  shadows = false,
  both(function(side)
    return {
      feature(side * 23, 9, { 1, 1.2 * open, 0.55 }, {
        ball(0, 0, 0, 0.135, { color = "#1c1030", specular = 0.3, shininess = 200 }),
        ball(0.04 * sin(orbit), 0.05, 0.105, 0.042, glowing("white")),
      }),
      feature(side * 39, -9, { 1, 0.7, 0.35 }, ball(0, 0, 0, 0.135, { color = "#ff7ca0", ambient = 0.4 })),
    }
  end),
  feature(0, -4, { 1, 1.1 + 0.25 * flop, 0.45 }, {
    difference { ball(0, 0, 0, 0.125, "#58102c"), box { size = 0.4, at = { 0, 0.2, 0 } } },
    ball(0, -0.075, 0.055, 0.05, { color = "#ff6080", ambient = 0.4 }),
  }),
}
local tummy = sphere {
  at = { 0, 0.62, 0.235 }, radius = 0.42,
  material = { color = hsv(hue, 0.18, 1), ambient = 0.4, diffuse = 0.65 },
}

-- Each ball ends the loop in the place, the size and the colour of the next.
local hill, playmates = 7, {}
for i = 1, 9 do
  local angle = 2 * pi * (i + t) / 9
  local radius = 0.14 + 0.035 * sin(2 * angle)
  local y = radius - 0.19 + 0.3 * math.abs(sin(2 * turn + 4 * angle)) * (1 - 0.7 * cos(angle))
  playmates[i] = ball(1.6 * sin(angle), y, 1.6 * cos(angle), radius, glossy(hsv(math.deg(angle), 0.6, 1)))
end

-- Lights are invisible, so the firefly is a bulb, and a 2D halo at the place where the camera sees it.
local distance, tilt, aim, fov = 9, math.rad(5), 1.4, 27.5
local above = firefly[2] - aim
local zoom = 1 / math.tan(math.rad(fov / 2)) / (distance - firefly[3] * cos(tilt) - above * sin(tilt))
local halo = circle {
  at = { zoom * firefly[1], zoom * (above * cos(tilt) - firefly[3] * sin(tilt)) }, scale = 0.5 * zoom,
  fill = radial { "#fff4c0", "#ffd880a0", "#ffc06048", "#ffb0601c", "#ffb06008", "transparent" },
}

local stars = {}
for i = 1, 240 do
  local twinkle = 0.65 + 0.35 * sin(2 * turn + i)
  stars[i] = circle {
    at = { 5 * random(i, "x") - 2.5, 2.6 * random(i, "y") - 0.15 }, radius = 0.003 + 0.007 * random(i) ^ 3,
    fill = "#fff4e0", opacity = twinkle,
  }
end

local dusk = linear { from = { 0, 1 }, to = { 0, -0.7 }, "#100c34", "#281860", "#68308c", "#f07898" }

return scene {
  duration = 4,
  not background and { rect { size = 100, fill = dusk }, stars },
  halo,
  world {
    camera { at = { 0, aim + distance * sin(tilt), distance * cos(tilt) }, look_at = { 0, aim, 0 }, fov = fov },
    light { at = { -3.5, 7, 6 }, color = "#f0ecff", power = 1.6, reach = 10, radius = 0.8 },
    sun { direction = { -0.4, -0.3, 1 }, color = "#ff70b0", power = 0.7, shadows = false },
    light { at = firefly, color = "#ffc870", power = 2.6, reach = 1 },
    sphere { at = firefly, radius = 0.06, shadows = false, material = glowing("#fffbe8") },
    ball(0, -hill, 0, hill, { color = "#4c44a4", ambient = 0.15, diffuse = 0.7 }),
    group {
      at = { 0, lift, 0 }, rotate = { 0, 16 * sin(orbit), 4 * sin(2 * turn + 1) },
      scale = { stretch ^ -0.5, stretch, stretch ^ -0.5 }, material = glossy(hsv(hue, 0.46, 1)),
      body, face, tummy,
    },
    playmates,
  },
  group { halo, opacity = 0.5 + 2 * cos(orbit) }, -- In front of the world too, on the near side of its orbit.
}
