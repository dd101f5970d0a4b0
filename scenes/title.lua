-- Your words in gold, extruded and turning beside a plump, beating heart.
local words = param("text", "LOVE")
local color = param("color", "#e0102f")

-- A long message is broken at its spaces, into lines of about equal length.
local function wrapped(message)
  local longest = math.max(9, 1.9 * math.sqrt(#message))
  local length = 0
  return (message:gsub("( *)([^ ]+)", function(gap, word)
    length = length + #gap + #word
    if length <= longest or gap == "" then return end
    length = #word
    return "\n" .. word
  end))
end
if not words:find("\n") then words = wrapped(words) end

-- The words take the size that fits their box.
local wide, tall = measure(text { words, size = 1 })
local size = math.min(4.2 / math.max(wide, 0.01), 2.3 / math.max(tall, 0.01), 2.2)
wide, tall = wide * size, tall * size

-- The heart stands to their left or, in a narrow picture, floats above them.
local beside = width > 1.15 * height
local across = beside and wide + 2.5 or math.max(wide, 2.2)
local high = beside and math.max(tall, 2) or tall + 2.5
local heartAt = beside and { 1.05 - across / 2, 1.3, 0 } or { 0, tall + 1.85, 0 }
local wordsAt = beside and { (across - wide) / 2, 1.25, 0 } or { 0, tall / 2 + 0.3, 0 }
local span = 1.25 * math.max(across * math.min(height / width, 1), (high + 0.8) * math.min(width / height, 1))

local sway = math.sin(2 * math.pi * t + 0.6)
local spin = keys { { 0.45, 0 }, { 0.95, 360 }, ease = "in_out" }
local pulse = beat(4 * t % 1)

return scene {
  duration = 4,
  world {
    bounces = 2,
    camera { at = { 0, 3.2, 14 }, look_at = { 0, high / 2 + 0.05, 0 }, fov = 2 * math.deg(math.atan(span / 28)) },
    fog { color = "#1c0612", start = 15, distance = 5 },
    light { at = { -4, 6, 7 }, color = "#fff2e0", power = 1.9, reach = 9 },
    light { at = { 6, 2.5, 5 }, color = "#ffc0d0", power = 1, reach = 7 },
    light { at = { 0, 3.5, -3 }, color = "#ff4070", power = 2.5, reach = 3 },
    plane { material = { color = "#4a1028", reflect = 0.25 } },
    heart {
      rounded = true, size = { 0.95 + 0.12 * pulse, 0.95 + 0.08 * pulse }, at = heartAt, rotate = { 0, 18 * sway, 0 },
      material = { color = color, ambient = 0.15, specular = 0.9, shininess = 80, reflect = 0.08 },
    },
    text {
      words, size = size, depth = 0.28 * size, at = wordsAt, rotate = { 0, spin - 22 * sway, 0 },
      material = { color = "#ffc04a", ambient = 0.12, diffuse = 0.7, specular = 0.6, shininess = 30, reflect = 0.15 },
    },
  },
}
