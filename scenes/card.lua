-- A greeting card: a photo or a gradient in a heart, and a message that arrives letter by letter.
local words = param("text", "Be my Valentine")
local photo = param("photo")
local color = param("color", "#e8275b")
local paper = "#fff3ee"

local tau = 2 * math.pi
local lines = 1 + select(2, words:gsub("\n", ""))
local sunset = { mix(color, "#ffb38a", 0.75), color, mix(color, "indigo", 0.3) }
local inside = photo and image { photo, size = { 1.2, 1.1 }, at = { 0, -0.095 } }
  or linear { from = { -0.5, 0.5 }, to = { 0.4, -0.6 }, sunset }

-- Little hearts drift out from behind the large one.
local sparks = {}
for i = 1, 18 do
  local age = (t + i * 0.618034) % 1
  local angle = math.rad(-25 + 230 * (i - 0.5) / 18)
  local reach = 0.45 + (0.4 + 0.25 * random(i)) * age
  sparks[i] = heart {
    size = (0.03 + 0.03 * random(i, "size")) * math.sin(math.pi * age) ^ 0.5,
    at = { 1.15 * reach * math.cos(angle), 0.7 * reach * math.sin(angle) - 0.05 },
    rotate = 0.4 * (math.deg(angle) - 90),
    fill = mix(color, paper, 0.35 + 0.4 * random(i, "tint")),
  }
end

-- The loop starts with the whole message, as the first frame is the thumbnail.
local arrived = keys { { 0.3, 0 }, { 0.75, 1 } }
local leaving = t < 0.3

return scene {
  duration = 4,
  background = paper,
  group {
    at = { 0, 0.3 },
    sparks,
    group {
      scale = 1 + 0.045 * beat(4 * t),
      rotate = 2.5 * math.sin(tau * t),
      heart { size = 0.58, at = { 0, -0.02 }, fill = color, opacity = 0.7, glow = 0.16 },
      heart { size = 0.6, fill = inside, stroke = "white", width = 0.035 },
    },
  },
  text {
    words,
    size = math.min(0.22, 0.3 / lines),
    along = arc { radius = 2.6, from = 250, to = 290, at = { 0, 1.8 } },
    fill = mix(color, "#30061a", 0.35),
    reveal = leaving and 1 or arrived,
    opacity = leaving and keys { { 0.18, 1 }, { 0.28, 0 } } or 1,
  },
}
