-- A grid of dots that a wave rolls through.
local rows = param("rows", 17, { 1, 150 })
local color = param("color", "#ff3d7f")
local crest = param("crest", "#ffe9a8")
local dot = param("shape", "circle", { "circle", "heart" }) == "heart" and heart or circle

local tau = 2 * math.pi
local step = 2 / rows
local across = math.ceil(width / math.min(width, height) / step) + 1
local up = math.ceil(height / math.min(width, height) / step) + 1

local dots = {}
for row = -up, up do
  for column = -across, across do
    local x, y = column * step, row * step
    local distance = math.sqrt(x * x + y * y)
    -- Rings that spread from the centre, with a little noise to bend them.
    local phase = tau * (1.15 * distance + 0.3 * noise(0.9 * x + 0.5, 0.9 * y + 0.5) - t)
    local lift = (1 + math.cos(phase)) / 2
    local push = 1 - 0.035 * math.sin(phase) / (distance + 0.15)
    dots[#dots + 1] = dot {
      scale = step * (0.1 + 0.3 * lift ^ 1.5),
      at = { x * push, y * push },
      fill = keys { { 0, "#3b2a8c" }, { 0.6, color }, { 1, crest }, t = lift },
    }
  end
end

return scene { duration = 1.6, background = "#0d0a24", dots }
