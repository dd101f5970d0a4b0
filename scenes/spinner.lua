-- A loading spinner for a web page, on a transparent background.
local color = param("color", "#ff3366")
local thickness = param("thickness", 0.16, { 0.01, 0.5 })

-- The head runs ahead and the tail catches up. With the drift, each goes round twice in a loop.
local glide = { 0.45, 0, 0.25, 1 }
local drift = 1.3 * t
local head = drift + keys { { 0, 0.05 }, { 0.6, 0.75 }, ease = glide }
local tail = drift + keys { { 0.4, 0 }, { 1, 0.7 }, ease = glide }

return scene {
  duration = 1.4,
  size = { 128, 128 },
  background = "transparent",
  circle { radius = 0.94 - thickness / 2, stroke = color, width = thickness, trim = { tail, head } },
  param("heart", true) and heart { size = 0.36 + 0.07 * beat(t), at = { 0, 0.03 }, fill = color },
}
