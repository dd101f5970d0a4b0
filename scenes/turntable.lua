-- Your OBJ model, of any size, turning in a studio: --set model=FILE. Without one it turns a heart.
local file = param("model", "")
local up = param("up", "y", { "y", "z" })
local smooth = param("smooth", true)
local color = param("color", "") -- Replaces the model's own materials.
local cutOut = background and background.a == 0 -- On `transparent`, there is no floor.

local function glazed(tint) return { color = tint, ambient = 0.12, specular = 0.7, shininess = 70 } end

local model
if file == "" then
  model = heart { rounded = true, at = { 0, 17 / 16, 0 }, material = glazed(color ~= "" and color or "#e0102f") }
else
  model = mesh { file, fit = 2, smooth = smooth, material = color ~= "" and glazed(color) }
  if up == "z" then
    local _, length, height = measure(model)
    model = group { model, rotate = { -90, 0, 0 }, at = { 0, height / 2, length / 2 } }
  end
end

-- The table, the lights and the view take their size from the room that the model needs to turn in.
local wide, tall, deep = measure(model)
local radius = math.max(0.53 * math.sqrt(wide ^ 2 + deep ^ 2), 0.35 * tall)
local rim = 0.09 * radius
local tilt = math.rad(mix(28, 14, math.min(tall / radius / 1.5, 1))) -- A low model is seen from higher up.
local reach = math.max(radius, (tall + rim) / 2 * math.cos(tilt) + 0.85 * radius * math.sin(tilt))

return scene {
  duration = 6,
  background = "#232a3c",
  world {
    bounces = 1,
    not cutOut and fog { start = 9 * reach, distance = 4 * reach },
    group {
      at = { 0, 0.42 * tall - rim, 0 }, scale = reach,
      camera { at = { 0, 8 * math.sin(tilt), 8 * math.cos(tilt) }, fov = 18 },
      light { at = { -3.2, 5.5, 4 }, radius = 1.1, color = "#fff2e0", power = 2, reach = 6.5 },
      light { at = { 5, 1, 4 }, color = "#c8d8ff", power = 0.35, reach = 7, shadows = false },
      light { at = { 0.5, 2, -2.6 }, color = "#d8e0ff", power = 1.7, reach = 2, shadows = false },
    },
    not cutOut and plane { at = { 0, -rim, 0 }, material = background or "#68748f" },
    group {
      rotate = { 0, 360 * t - 25, 0 },
      model,
      cylinder {
        at = { 0, -rim / 2 - 0.001, 0 }, radius = radius, height = rim,
        material = { color = marble { "#485470", "#8490ac", size = radius }, specular = 0.3, reflect = 0.1 },
      },
      torus { at = { 0, -rim / 2, 0 }, radius = radius, tube = 0.55 * rim, material = glazed("#d0a050") },
    },
  },
}
