-- Your OBJ model, of any size, turning in a studio: --set model=FILE. Without one it turns a heart.
local file = param("model", "")
local up = param("up", "y", { "y", "z" })
local smooth = param("smooth", true)
local color = param("color", "") -- Replaces the model's own materials.

local function glazed(tint) return { color = tint, ambient = 0.16, specular = 0.7, shininess = 70 } end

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

-- The table and the view take their size from the room that the model needs to turn in.
local wide, tall, deep = measure(model)
local radius = math.max(0.53 * math.sqrt(wide ^ 2 + deep ^ 2), 0.35 * tall)
local reach = math.sqrt(radius ^ 2 + (tall / 2) ^ 2)
local eye = { 0, 4.4 - 1.6 * tall / reach / 1.5, 8 }

return scene {
  duration = 6,
  world {
    bounces = 2,
    fog { color = "#2b303c", start = 8 * reach, distance = 4 * reach },
    group {
      at = { 0, 0.4 * tall, 0 }, scale = reach,
      camera { at = eye, fov = 16.5 },
      light { at = { -3.5, 5.5, 4 }, radius = 1, color = "#fff4e6", power = 1.9, reach = 7 },
      light { at = { 5, 3, 3 }, radius = 1.5, color = "#d0e0ff", power = 0.6, reach = 7 },
    },
    plane { at = { 0, -0.1 * radius, 0 }, material = "#6c7486" },
    group {
      rotate = { 0, 360 * t - 25, 0 },
      model,
      cylinder {
        at = { 0, -0.05 * radius, 0 }, radius = radius, height = 0.1 * radius,
        material = { color = marble { "#30343e", "#687080", size = 0.6 * radius }, specular = 0.3, reflect = 0.12 },
      },
    },
  },
}
