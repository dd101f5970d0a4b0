#include <doctest/doctest.h>
#include <heartloop/draw/renderer.h>

#include "draw/dice.h"
#include "support/cairo_canvas.h"
#include "support/pixels.h"

using namespace heartloop;
using namespace heartloop::test;

TEST_CASE("random layers agree with Cairo at four times the resolution") {
  constexpr Size size{150, 101};
  for (unsigned seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const Color background = seed % 4 == 0 ? colors::transparent : Color::hex(0x406080);
    CairoCanvas fine({4 * size.width, 4 * size.height});
    fine.setBackground(background);
    Dice(seed).scribble(fine, 8);
    const Picture reference(fine.pixels().clone());

    onEachSimd([&] {
      Canvas canvas(size);
      canvas.setBackground(background);
      Dice(seed).scribble(canvas, 8);
      const Framebuffer frame = render(canvas);
      // Where two edges share a pixel, blending by coverage is not the mean of finer pixels.
      CHECK(shareDiffering(frame, reference.halved(2), 12) < 0.006);
      CHECK(shareDiffering(frame, reference.halved(2), 48) < 0.001);
    });
  }
}

TEST_CASE("a gradient with many colours agrees with Cairo") {
  std::vector<Color> rainbow(40);
  for (int i = 0; i < 40; ++i) rainbow[i] = hsv(9.0F * float(i), 1, 1);
  const LinearGradient paint{{-0.9F, 0.2F}, {0.9F, -0.1F}, rainbow};
  CairoCanvas reference({300, 300});
  reference.fill(rectPath({2, 2}), paint);
  onEachSimd([&] {
    Canvas canvas({300, 300});
    canvas.fill(rectPath({2, 2}), paint);
    CHECK(shareDiffering(render(canvas), reference.pixels(), 1) == 0);
  });
}

TEST_CASE("pictures agree with Cairo, stretched, mirrored and turned") {
  Dice dice(3);
  Framebuffer pixels({45, 31});
  for (int y = 0; y < pixels.height(); ++y) {
    for (Pixel& pixel : pixels.row(y).subspan(y / 2, 25)) pixel = toPixel(dice.color());
  }
  const auto picture = std::make_shared<Picture>(std::move(pixels));
  for (const Transform& placement : {Transform::scaling({0.9F, 0.62F}), Transform::scaling({3.1F, 1.5F}),
                                     Transform::scaling({-0.7F, -1}), Transform::rotation(25)}) {
    CairoCanvas reference({135, 100});
    reference.fill(rectPath({3, 3}), PicturePaint{picture, placement});
    onEachSimd([&] {
      Canvas canvas({135, 100});
      canvas.fill(rectPath({3, 3}), PicturePaint{picture, placement});
      CHECK(shareDiffering(render(canvas), reference.pixels(), 5) == 0);
    });
  }
}
