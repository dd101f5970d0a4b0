-- Beating hearts on a glossy tiled floor. The one in front is a ghostly mirror.
local view = param("view", "front", { "front", "side", "floor" })
local weather = param("fog", "grey", { "grey", "red", "heavy", "none" })
local color = param("color", "#e0102f")
local bpm = param("bpm", 60, { 1, 600 })
local cutOut = background and background.a == 0 -- On `transparent`, there is no floor and no fog.

local cameras = {
  front = { at = { 0, 2.9, 10.5 }, look_at = { 0, 0.85, 0 }, fov = 32.5 },
  side = { at = { 6.4, 4.8, 10.6 }, look_at = { 0.2, 0.9, -0.3 }, fov = 30 },
  floor = { at = { 0.3, 0.28, 7.4 }, look_at = { 0, 1.25, 0 }, fov = 48 },
}
local eye = cameras[view]
eye.fov = eye.fov * (width < 1.25 * height and 1.2 or 1)
local fogs = {
  grey = fog { color = background or "#5c5a64", start = 13, distance = 11 },
  red = fog { color = background or "#640818", start = 11, distance = 8 },
  heavy = fog { color = background or "#8c8498", from = "lights", start = 4.2, distance = 3 },
}

local function lacquer(tint) return { color = tint, ambient = 0.12, specular = 0.9, shininess = 90 } end
local ghost = {
  color = "#c8dcff", ambient = 0.1, diffuse = 0.3, specular = 1.2, shininess = 120, reflect = 0.8,
  transmit = 0.55,
}

-- The beat spreads outwards from the heart in front. Each stands on its tip, 17/16 of its size below its middle.
local function beating(x, z, size, material)
  local pulse = beat((t - 0.03 * math.sqrt(x ^ 2 + (z - 2.6) ^ 2)) % 1)
  local wide, tall = size * (1 + 0.14 * pulse), size * (1 + 0.09 * pulse)
  local turn = 0.4 * math.deg(math.atan(eye.at[1] - x, eye.at[3] - z)) -- Partly towards the camera.
  return heart {
    rounded = true, size = { wide, tall }, at = { x, tall * 17 / 16, z }, rotate = { 0, turn, 0 },
    material = material, shadows = material ~= ghost,
  }
end

return scene {
  duration = 60 / bpm,
  background = "#140a18",
  world {
    bounces = 1, samples = 5, sky = cutOut and "#5c5a64",
    camera(eye),
    not cutOut and fogs[weather],
    light { at = { -2.6, 5, 4.6 }, color = "#fff0dc", power = 2.8, reach = 4.5 },
    light { at = { 3.8, 2.6, 3.8 }, color = "#ffc0d0", power = 1.5, reach = 3.5, shadows = false },
    light { at = { 0.2, 4, -1.2 }, color = "#ffe0c8", power = 2.4, reach = 2.5, shadows = false },
    not cutOut and plane {
      rotate = { 0, 45, 0 },
      material = {
        color = tiles { "#700c28", "#18101e", border = "white", size = 0.7, gap = 0.09 }, ambient = 0.03,
        reflect = 0.26,
      },
    },
    beating(0, 2.6, 1, ghost),
    beating(-2.4, 0.9, 0.88, lacquer(color)),
    beating(2.4, 0.9, 0.88, lacquer(mix(color, "hotpink", 0.7))),
    beating(-1.6, -3.2, 1.25, lacquer(mix(color, "deeppink", 0.5))),
    beating(1.7, -3.6, 1.45, lacquer(color)),
  },
  -- A vignette.
  not background and rect {
    size = 100,
    fill = radial { radius = 2.2, "transparent", "transparent", "#0d071030", "#0d071090", "#0d0710b8" },
  },
}
