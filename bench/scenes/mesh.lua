-- A knot of 200,000 smooth triangles, which the benchmark writes, with a mirror finish.
return scene {
  background = "#203040",
  world {
    camera { at = { 0.3, 4.5, 5 }, look_at = { 0, 0.8, 0 } },
    light { at = { -6, 9, 5 }, power = 0.7 },
    light { at = { 7, 6, 3 }, power = 0.5 },
    plane { material = checker { "#e0e0e0", "#505860" } },
    mesh {
      file = "knot.obj", at = { 0, 1, 0 }, rotate = { 0, 360 * t, 0 },
      material = { color = "#e0b060", specular = 0.6, reflect = 0.3 },
    },
  },
}
