/// Seeded random shapes and paints.
#pragma once

#include <heartloop/core/parallel.h>
#include <heartloop/draw/paint.h>
#include <heartloop/draw/shapes.h>

#include <random>

namespace heartloop::test {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  float between(float low, float high) { return low + (high - low) * float(engine_() % 100'000) / 100'000; }
  int below(int count) { return int(engine_() % unsigned(count)); }
  Vec2 point(float reach) { return {between(-reach, reach), between(-reach, reach)}; }
  Color color() { return {between(0, 1), between(0, 1), between(0, 1), below(2) == 0 ? 1 : between(0.2F, 1)}; }

  Transform placement() {
    const Vec2 scale{between(0.2F, 0.9F), between(0.2F, 0.9F)};
    const Transform turn = Transform::rotation(between(0, 360));
    return Transform::translation(point(1.2F)) * turn * Transform::scaling(scale);
  }

  Path shape() {
    const int kind = below(5);
    if (kind == 0) return heartPath({1, 1});
    if (kind == 1) return circlePath(1);
    if (kind == 2) return rectPath({2, 1.4F}, between(-0.5F, 0.7F));
    if (kind == 3) return polygonPath(std::vector{point(1.5F), point(1.5F), point(1.5F), point(1.5F), point(1.5F)});
    const Vec2 points[] = {point(1), point(2), point(2), point(1), point(2), point(1)};
    return PathBuilder()
        .moveTo(points[0])
        .cubicTo(points[1], points[2], points[3])
        .quadraticTo(points[4], points[5])
        .build();
  }

  Paint paint() {
    std::vector<Color> colors(2 + below(3));
    for (Color& stop : colors) stop = color();
    const int kind = below(4);
    if (kind == 0) return LinearGradient{point(0.3F) - 0.7F, point(0.3F) + 0.7F, colors};
    if (kind == 1) return RadialGradient{point(0.5F), between(1, 2), colors};
    return colors[0];
  }

  /// Fills, strokes, and groups of them, on a Canvas or a CairoCanvas.
  void scribble(auto& canvas, int count, int depth = 2) {
    for (int i = 0; i < count; ++i) {
      const Path path = shape();
      const Paint ink = paint();
      const Transform place = placement();
      const int kind = below(depth > 0 ? 6 : 4);
      const auto children = [&] { scribble(canvas, 3, depth - 1); };
      if (kind < 3) canvas.fill(path, ink, place);
      if (kind == 3) canvas.stroke(path, ink, between(0.05F, 0.4F), place);
      if (kind == 4) canvas.group({.opacity = between(0.3F, 0.9F)}, children);
      if (kind == 5) canvas.group({.clip = path.transformed(place * Transform::scaling(2))}, children);
    }
  }

 private:
  std::mt19937 engine_;
};

/// Runs `check` on each instruction set that this processor has.
void onEachSimd(const auto& check) {
  for (const Simd simd : {Simd::baseline, Simd::avx2, Simd::best}) {
    limitSimd(simd);
    check();
  }
}

}  // namespace heartloop::test
