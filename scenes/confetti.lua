-- Hearts that flutter down for ever, behind a message if you give one.
local count = param("count", 90, { 0, 100000 })
local color = param("color", "#ff3d6e")
local words = param("text", "")
local paper = background and background.a > 0 and background or rgb(26 / 255, 8 / 255, 38 / 255)
local palette = { color, color, mix(color, "white", 0.45), mix(color, "white", 0.8), "#ffc857" }

local tau = 2 * math.pi
local right = width / math.min(width, height)
local top = height / math.min(width, height) + 0.25

local hearts = {}
for i = 1, count do
  local near = (i / count) ^ 3 -- Most are far away, so small and dim.
  local falls = near > 0.6 and 2 or 1 -- Whole numbers of everything close the loop.
  local down = (random(i, "y") + falls * t) % 1
  local sway = tau * (random(i, "sway") + t)
  local flip = tau * (random(i, "flip") + (1 + i % 2) * t)
  local paint = palette[1 + i % #palette]
  hearts[i] = heart {
    size = 0.032 + 0.11 * near,
    scale = { 0.68 + 0.32 * math.cos(flip), 1 },
    rotate = 28 * math.cos(sway) + 30 * (random(i, "lean") - 0.5),
    at = { right * (2.1 * (i * 0.618034 % 1) - 1.05) + (0.03 + 0.07 * near) * math.sin(sway), top * (1 - 2 * down) },
    fill = mix(mix(color, paper, 0.8), paint, 0.4 + 0.45 * near ^ 0.4 + 0.15 * math.cos(flip)),
  }
end

local wide, tall = measure(text { words, size = 1 })
local size = math.min(0.4, 1.8 * right / wide, 1.6 / tall)
return scene {
  duration = 4,
  background = paper,
  hearts,
  text { words, size = size, fill = paper, glow = 0.1 },
  text { words, size = size, fill = paper.g > 0.6 and mix(color, "black", 0.5) or "white" },
}
