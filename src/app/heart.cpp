#include "app/heart.h"

#include <heartloop/draw/beat.h>
#include <heartloop/draw/shapes.h>

namespace heartloop {
namespace {

/// Paints with light rose and shadows with plum, which keeps a colour rich where white and black would grey it.
constexpr Color rose = Color::hex(0xff7aa2);
constexpr Color plum = Color::hex(0x38001e);

Transform placed(Vec2 at, Vec2 scale, double degrees = 0) {
  return Transform::translation(at) * Transform::rotation(degrees) * Transform::scaling(scale);
}

/// A glossy, plump heart of half-width 1.
void drawGlossyHeart(Canvas& canvas, Color color, const Transform& pose) {
  const Path heart = heartPath({1, 1});
  const Path spot = circlePath(1);
  const Color light = mix(color, rose, 0.62F);

  // Blurred patches of colour, seen through the outline, make it look round.
  canvas.group({.clip = heart.transformed(pose), .blur = 0.13F}, [&] {
    canvas.fill(rectPath({2.7F, 2.7F}), mix(color, plum, 0.62F), pose * Transform::translation({0, -0.15F}));
    canvas.fill(heart, color, pose * placed({-0.03F, 0.05F}, {0.9F, 0.9F}));
    canvas.fill(spot, light, pose * placed({-0.5F, 0.38F}, {0.3F, 0.22F}, 35));
    canvas.fill(spot, mix(color, light, 0.6F), pose * placed({0.44F, 0.42F}, {0.24F, 0.17F}, 25));
  });

  const LinearGradient shine{{0, 1}, {0, -1}, {colors::white.withAlpha(0.95F), colors::white.withAlpha(0.25F)}};
  canvas.fill(spot, shine, pose * placed({-0.62F, 0.49F}, {0.2F, 0.085F}, 38));
  canvas.fill(spot, colors::white.withAlpha(0.7F), pose * placed({-0.83F, 0.22F}, {0.045F, 0.035F}, 80));
}

void drawMoment(Canvas& canvas, double t, const HeartStyle& style, const Typesetter& typesetter) {
  const auto pulse = float(beat(t));
  const auto echo = float(beat(t - 0.04));
  const Color color = mix(mix(style.color, plum, 0.16F), mix(style.color, rose, 0.3F), pulse);

  // The height leads and the width follows, so it stretches as it swells and squashes as it falls.
  const Transform pose = placed({0, -0.1F}, {0.58F + 0.09F * echo, 0.6F + 0.09F * pulse});

  canvas.setBackground(style.background);
  canvas.group({.blur = 0.26F}, [&] {
    canvas.fill(heartPath({1.05F, 1.05F}), color.withAlpha(0.3F + 0.3F * pulse), pose);
  });
  drawGlossyHeart(canvas, color, pose);

  const Lettering words = typesetter.layOut(style.text, {.size = 0.3F, .along = arcPath(1, 138, 42)});
  const Transform lift = Transform::translation({0, -0.43F + 0.03F * float(beat(t - 0.07))});
  words.draw(canvas, LinearGradient{{0, 1.2F}, {0, 0.75F}, {colors::white, mix(rose, colors::white, 0.5F)}}, lift);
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
