#include "text/layout.h"

#include "text/bridge.h"
#include "text/track.h"

namespace heartloop {
namespace {

/// In ems.
constexpr float lineSpacing = 1.2F;
constexpr float gapInRing = 0.3F;
constexpr float tightestBend = 1;  ///< The radius, at the heads of letters in a hollow.

/// How much of the spare room lies before a line.
float shareBefore(Align align) { return align == Align::left ? 0 : align == Align::center ? 0.5F : 1; }

bool isRevealed(const ShapedText::Letter& letter, const ShapedText& text, const TextStyle& style) {
  return float(letter.turn + 1) <= style.reveal * float(text.letterCount) + 1e-3F;
}

void addLetter(Lettering& lettering, const ShapedText::Letter& letter, const Transform& place) {
  lettering.joined |= letter.joins;
  for (const auto& [outline, emoji] : letter.glyphs) {
    if (emoji.picture) {
      lettering.emoji.push_back({emoji.picture, place * emoji.placement});
    } else {
      lettering.glyphs.push_back(outline.transformed(place));
    }
  }
}

/// Follows the track with every point, where a stiff letter would break away from its neighbours.
Path bent(const Path& outline, const Track& track, float start, float em) {
  constexpr float longestStep = 0.05F;
  PathBuilder pen;
  for (const Contour& contour : outline.contours(0.0005F)) {
    Contour curved{{}, true};
    Vec2 from = contour.points.back();
    for (const Vec2 to : contour.points) {
      const int steps = 1 + int(std::min(std::abs(to.x - from.x) / longestStep, 100.0F));
      for (int step = 1; step <= steps; ++step) {
        const Vec2 point = glm::mix(from, to, float(step) / float(steps)) * em;
        curved.points.push_back(track.at(start + point.x, em / 2)(Vec2(0, point.y)));
      }
      from = to;
    }
    pen.add(curved);
  }
  return pen.build();
}

/// It is centred between the heads of the first line's capitals and the last line's baseline.
Lettering arrangeInBlock(const ShapedText& text, const TextStyle& style) {
  const float widest = std::ranges::max_element(text.lines, {}, &ShapedText::Line::width)->width;
  float baseline = (float(text.lines.size() - 1) * lineSpacing - text.capHeight) / 2;
  Lettering lettering;
  for (const ShapedText::Line& line : text.lines) {
    const float left = (widest - line.width) * shareBefore(style.align) - widest / 2;
    for (const ShapedText::Letter& letter : line.letters) {
      if (!isRevealed(letter, text, style)) continue;
      addLetter(lettering, letter,
                Transform::scaling(style.size) * Transform::translation({left + letter.left, baseline}));
    }
    baseline -= lineSpacing;
  }
  return lettering;
}

Track::Band bandOf(const ShapedText::Line& line, const ShapedText& text, float em) {
  const float feet = float(&text.lines.back() - &line) * lineSpacing;
  return {feet * em, (feet + text.capHeight) * em};
}

/// The largest em, up to `em`, at which every line fits.
float fittedEm(const Track& track, const ShapedText& text, float em) {
  for (const ShapedText::Line& line : text.lines) {
    const float needed = line.width + (track.closed() ? gapInRing : 0) + track.loss(bandOf(line, text, 1));
    if (needed * em > track.length()) em = track.length() / needed;
  }
  return em;
}

Lettering arrangeAlong(const Path& curve, const ShapedText& text, const TextStyle& style) {
  Track track(curve, shareBefore(style.align));
  float em = fittedEm(track, text, style.size);
  if (!(em > 0 && track.length() > 0)) return {};
  if (const auto bridged =
          bridgeHollows(track.ruler(), bandOf(text.lines.front(), text, em).heads + tightestBend * em)) {
    track = Track(*bridged, shareBefore(style.align));
    em = fittedEm(track, text, em);
  }

  Lettering lettering;
  for (const ShapedText::Line& line : text.lines) {
    const Track::Band band = bandOf(line, text, em);
    track.choose(band);
    const float start = (track.length() - track.loss(band) - line.width * em) * shareBefore(style.align);
    for (const ShapedText::Letter& letter : line.letters) {
      if (!isRevealed(letter, text, style)) continue;
      const float left = start + letter.left * em;
      if (letter.joins && !letter.glyphs.front().emoji.picture) {
        lettering.joined = true;
        for (const Glyph& glyph : letter.glyphs) lettering.glyphs.push_back(bent(glyph.outline, track, left, em));
        continue;
      }
      const float half = letter.ink.center().x * em;
      addLetter(lettering, letter,
                track.at(left + half, em * 0.3F) * Transform::translation({-half, 0}) * Transform::scaling(em));
    }
  }
  return lettering;
}

}  // namespace

Lettering arrange(const ShapedText& text, const TextStyle& style) {
  if (!(style.size > 0)) return {};
  return style.along ? arrangeAlong(*style.along, text, style) : arrangeInBlock(text, style);
}

}  // namespace heartloop
