-- The shortest 3D scene: a flat red sphere, seen by parallel rays.
return scene {
  size = { 300, 300 },
  world {
    camera { at = { 0, 0, 500 }, projection = "parallel", span = 300 },
    sphere { radius = 150, material = { color = "red", ambient = 1, diffuse = 0 } },
  },
}
