-- CSG of every kind of shape: a grooved floor, a waffle, half a ring, a bitten heart and a tumbler.
local holes = {}
for i = 0, 35 do holes[i + 1] = sphere { at = { i % 6 * 0.44 - 1.1, 0.2, i // 6 * 0.44 - 1.1 }, radius = 0.2 } end
return scene {
  background = "#405060",
  world {
    camera { at = { 1 + math.sin(2 * math.pi * t), 5, 8 }, look_at = { 0, 0.6, 0 } },
    light { at = { -3, 7, 5 }, power = 0.7 },
    spot { at = { 4, 5, 3 }, umbra = 20, penumbra = 35, power = 0.5 },
    difference { material = checker { "white", "#808080" }, plane {}, torus { radius = 3.5, tube = 0.4, material = "#4060ff" } },
    difference { at = { -2.5, 0.3, 1 }, material = "#e0a030", box { size = { 2.8, 0.4, 2.8 } }, holes },
    intersection {
      at = { 1, 1, 1.5 }, rotate = { 20, 10, 0 },
      torus { tube = 0.4, material = "red" }, plane { rotate = { 60, 0, 0 }, material = "#00ff00" },
    },
    difference {
      at = { 0, 1.2, -1.5 },
      heart { depth = 0.8, size = 1.2, material = "#ff4080" },
      cone { rotate = { 90, 0, 0 }, radius = 0.7 },
      difference { at = { 1, 0.4, 0 }, sphere { radius = 0.6 }, box { size = { 2, 0.2, 2 }, material = "#00ffff" } },
    },
    difference {
      at = { 3.3, 1.01, 0 }, material = { transmit = 0.8, ior = 1.4 },
      cylinder { radius = 0.8 }, cylinder { radius = 0.7, at = { 0, 0.2, 0 } },
    },
  },
}
