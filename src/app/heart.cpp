#include "app/heart.h"

#include <heartloop/draw/beat.h>
#include <heartloop/draw/shapes.h>

namespace heartloop {
namespace {

// Rosy light and plum shadow keep a colour rich where white and black would dull it.
Color lit(Color color, float amount) { return mix(color, Color::hex(0xffdcf4), amount); }
Color shaded(Color color, float amount) { return mix(color, Color::hex(0x24002a), amount); }

Transform placed(Vec2 at, Vec2 scale) { return Transform::translation(at) * Transform::scaling(scale); }

/// A plump, glossy heart of half-width 1.
void drawGlossyHeart(Canvas& canvas, Color color, const Transform& pose) {
  const Path heart = heartPath({1, 1});
  const Path spot = circlePath(1);

  // Blurred patches of colour, seen through the outline, make it round. The first is light that wraps round its rim.
  canvas.group({.clip = heart.transformed(pose), .blur = 0.135F * pose.meanScale()}, [&] {
    canvas.fill(rectPath({3, 3}), lit(color, 0.42F), pose);
    canvas.fill(heart, shaded(color, 0.5F), pose * placed({-0.005F, -0.01F}, {0.99F, 0.99F}));
    const RadialGradient body{
        {-0.3F, 0.5F}, 1.6F, {lit(color, 0.3F), lit(color, 0.1F), shaded(color, 0.1F), shaded(color, 0.4F)}};
    canvas.fill(heart, body, pose * placed({-0.05F, 0.07F}, Vec2(0.925F)));
    const RadialGradient sheen{{0, 0}, 1, {lit(color, 0.6F), colors::transparent}};
    canvas.fill(spot, sheen, pose * placed({-0.52F, 0.38F}, {0.46F, 0.4F}));
    canvas.fill(spot, sheen, pose * placed({0.42F, 0.44F}, {0.32F, 0.26F}));
  });

  static const Path glint = svgPath(
      "M-.87 .27 C-.86 .52 -.67 .67 -.46 .65 C-.37 .64 -.37 .53 -.46 .52"
      "C-.6 .5 -.7 .42 -.76 .26 C-.79 .18 -.87 .19 -.87 .27");
  const LinearGradient shine{{-0.55F, 0.65F}, {-0.7F, 0.15F}, {Color{1, 1, 1, 0.95F}, Color{1, 1, 1, 0.3F}}};
  canvas.fill(glint, shine, pose);
}

/// Pale on a dark background, deep on a light one, and between the two on one that is unknown.
LinearGradient inkFor(const HeartStyle& style) {
  const auto [r, g, b, alpha] = style.background;
  const auto ink = [](Color top, Color bottom) { return LinearGradient{{0, 1.4F}, {0, 1}, {top, bottom}}; };
  if (alpha < 0.5F) return ink(lit(style.color, 0.45F), lit(style.color, 0.2F));
  if (0.21F * r + 0.72F * g + 0.07F * b > 0.6F) return ink(shaded(style.color, 0.15F), shaded(style.color, 0.4F));
  return ink(colors::white, mix(lit(style.color, 0.6F), colors::white, 0.4F));
}

void drawMoment(Canvas& canvas, double t, const HeartStyle& style, const Typesetter& typesetter) {
  const auto pulse = float(beat(t));
  const auto echo = float(beat(t - 0.035));
  const Color color = mix(shaded(style.color, 0.14F), lit(style.color, 0.16F), pulse);

  // The height leads and the width follows, so it stretches as it swells and squashes as it falls.
  const Transform pose = placed({0, -0.13F}, {0.61F + 0.095F * echo, 0.62F + 0.095F * pulse});

  canvas.setBackground(style.background);
  if (style.background.a == 1) {
    canvas.group({.blur = 0.28F * pose.meanScale()}, [&] {
      canvas.fill(heartPath({1, 1}), lit(color, 0.12F).withAlpha(0.3F + 0.25F * pulse), pose);
    });
  }
  drawGlossyHeart(canvas, color, pose);

  // Further lines stand above the last, so they all share the room that one has.
  const float em = 0.36F / (1 + 1.2F * float(std::ranges::count(style.text, '\n')));
  const Lettering words = typesetter.layOut(style.text, {.size = em, .along = arcPath(1.2F, 129, 51)});
  words.draw(canvas, inkFor(style), Transform::translation({0, -0.64F + 0.06F * echo}));
}

}  // namespace

Animation beatingHeart(HeartStyle style, std::shared_ptr<const Typesetter> typesetter) {
  const Seconds duration(60 / style.bpm);
  return {[style = std::move(style), typesetter = std::move(typesetter)](Canvas& canvas, double t) {
            drawMoment(canvas, t, style, *typesetter);
          },
          duration};
}

}  // namespace heartloop
