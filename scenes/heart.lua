-- A beating heart under curved words.
local pulse, echo = beat(t), beat(t - 0.035)

-- Rosy light and plum shadow keep a colour rich where white and black would dull it.
local function lit(color, amount) return mix(color, "#ffdcf4", amount) end
local function shaded(color, amount) return mix(color, "#24002a", amount) end

local base = param("color", "red")
local color = mix(shaded(base, 0.14), lit(base, 0.16), pulse)
local body = { lit(color, 0.3), lit(color, 0.1), shaded(color, 0.1), shaded(color, 0.4) }
local sheen = radial { radius = 1, lit(color, 0.6), "transparent" }
local words = param("text", "LOVE")
local _, lineBreaks = words:gsub("\n", "")

return scene {
  duration = 60 / param("bpm", 60, { 1, 600 }),
  background = "#16060e",
  group {
    -- The height leads and the width follows, so it stretches as it swells and squashes as it falls.
    at = { 0, -0.13 }, scale = { 0.61 + 0.095 * echo, 0.62 + 0.095 * pulse },
    heart { fill = lit(color, 0.12), opacity = 0.3 + 0.25 * pulse, blur = 0.28 },

    -- Blurred patches of colour, seen through the outline, make it round.
    group {
      clip = heart {}, blur = 0.135,
      rect { size = { 3, 3 }, fill = lit(color, 0.42) },
      heart { at = { -0.005, -0.01 }, scale = 0.99, fill = shaded(color, 0.5) },
      heart { at = { -0.05, 0.07 }, scale = 0.925, fill = radial { center = { -0.3, 0.5 }, radius = 1.6, body } },
      circle { at = { -0.52, 0.38 }, scale = { 0.46, 0.4 }, fill = sheen },
      circle { at = { 0.42, 0.44 }, scale = { 0.32, 0.26 }, fill = sheen },
    },
    path {
      "M-.87 .27 C-.86 .52 -.67 .67 -.46 .65 C-.37 .64 -.37 .53 -.46 .52" ..
      "C-.6 .5 -.7 .42 -.76 .26 C-.79 .18 -.87 .19 -.87 .27",
      fill = linear { from = { -0.55, 0.65 }, to = { -0.7, 0.15 }, rgb(1, 1, 1, 0.95), rgb(1, 1, 1, 0.3) },
    },
  },
  text {
    words, size = 0.36 / (1 + 1.2 * lineBreaks), along = arc { radius = 1.2, from = 129, to = 51 },
    at = { 0, -0.64 + 0.06 * echo },
    fill = linear { from = { 0, 1.4 }, to = { 0, 1 }, "white", mix(lit(base, 0.6), "white", 0.4) },
  },
}
