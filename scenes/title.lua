-- Your words in gold, extruded and turning beside a plump, beating heart.
local words = param("text", "LOVE")
local color = param("color", "#e0102f")
local cutOut = background and background.a == 0 -- On `transparent`, only the heart and the words are left.

-- A long message is broken at its spaces, into lines of about equal length.
local function wrapped(message)
  local longest, length = math.max(8, 2.4 * math.sqrt(utf8.len(message) or 0)), 0
  return (message:gsub("( *)([^ ]+)", function(gap, word)
    local letters = utf8.len(word) or 0
    length = length + #gap + letters
    if length <= longest or gap == "" then return end
    length = letters
    return "\n" .. word
  end))
end
if not words:find("\n") then words = wrapped(words) end

-- The words take the size that fits their box.
local wide, tall = measure(text { words, size = 1 })
local size = math.min(4 / math.max(wide, 0.01), 2.6 / math.max(tall, 0.01), 2.2)
wide, tall = wide * size, tall * size

-- The heart stands to their left or, in a narrow picture, floats above them.
local beside = width > 1.15 * height
local lift = 0.1 + 0.2 * size -- Tails such as g's hang below the line.
local across = beside and (wide > 0 and wide + 2.5 or 2.1) or math.max(wide, 2.2)
local high = beside and math.max(lift + tall, 2.1) or lift + tall + 2.4
local heartAt = beside and { 1.05 - across / 2, math.max(high / 2, 1.15), 0 } or { 0, high - 0.85, 0 }
local wordsAt = beside and { (across - wide) / 2, math.max(lift + tall / 2, 0.9), 0 } or { 0, lift + tall / 2, 0 }
local span = 1.17 * math.max(across * math.min(height / width, 1), (high + 0.8) * math.min(width / height, 1))

local sway = math.sin(2 * math.pi * t + 0.9)
local spin = keys { { 0.5, 0 }, { 1, 360 }, ease = "in_out" }
local pulse = beat(4 * t % 1)

local function lacquer(tint) return { color = tint, ambient = 0.15, specular = 0.9, shininess = 80 } end
local gilding = drawing {
  size = { 2, 64 }, times = { 1, 0.99 },
  rect { size = 64, fill = linear { from = { 0, 32 }, to = { 0, -32 }, "#fff0b8", "#ffd060", "#f0a028", "#c87018" } },
}

-- Small hearts rise in the haze behind.
local drifting = group { shadows = false, material = lacquer(mix(color, "hotpink", 0.5)) }
for i = 1, 26 do
  local age = (t + 0.618034 * i) % 1
  drifting[i] = heart {
    rounded = true, size = (0.14 + 0.16 * random(i)) * math.sin(math.pi * age) ^ 0.7,
    at = { (i - 13.5) * 0.55, 0.3 + 2.6 * random(i, "y") + 1.6 * age, -3 - 5 * random(i, "z") },
    rotate = { 0, 120 * (age - 0.5), 50 * random(i, "lean") - 25 },
  }
end

local floor = plane { material = { color = background or mix(color, "#100418", 0.7), reflect = 0.12 } }

return scene {
  duration = 4,
  background = mix(color, "#180428", 0.72),
  world {
    bounces = 2,
    camera { at = { 0, 2.8, 14 }, look_at = { 0, high / 2 - 0.05, 0 }, fov = 2 * math.deg(math.atan(span / 28)) },
    light { at = { -4, 6, 7 }, color = "#fff2e0", power = 1.8, reach = 9, radius = 1 },
    light { at = { 5, 1.5, 5 }, color = "#ffd8d0", power = 1, reach = 6, shadows = false },
    light { at = { 0, 4.5, -1.5 }, color = "#ff90a8", power = 2, reach = 3, shadows = false },
    heart {
      rounded = true, size = { 0.95 + 0.12 * pulse, 0.95 + 0.08 * pulse },
      at = heartAt, rotate = { 0, 20 * sway, 0 }, material = lacquer(color),
    },
    text {
      words, size = size, depth = 0.28 * size, at = wordsAt, rotate = { 0, spin - 24 * sway, 0 },
      material = { color = gilding, ambient = 0.2, diffuse = 0.8, specular = 0.5, shininess = 25, reflect = 0.15 },
    },
    not cutOut and { floor, drifting, fog { start = 15, distance = 4 } },
  },
  -- A vignette.
  not background and rect {
    size = 100,
    fill = radial { radius = 2.2, "transparent", "transparent", "#08020c18", "#08020c80", "#08020cb8" },
  },
}
