#include "play/window/overlay.h"

#include <heartloop/draw/shapes.h>

#include <utility>

namespace heartloop {
namespace {

// Lengths are in ems of the overlay's text.
constexpr float lineHeight = 1.5F;
constexpr float panelPadding = 0.8F;
constexpr float panelMargin = 0.8F;

constexpr Color panelColor = Color::hex(0x17151c).withAlpha(0.9F);
constexpr Color errorPanelColor = Color::hex(0x8f1022).withAlpha(0.95F);
constexpr Color accentColor = Color::hex(0xff6b8b);

constexpr std::pair<std::string_view, std::string_view> keyHelp[] = {
    {"space", "pause or play"},  {"← →", "step one frame"}, {"drag", "scrub"},
    {"home", "go to the start"}, {"s", "save a still"},     {"g", "save the GIF"},
    {"f", "full screen"},        {"h", "hide this list"},   {"q, esc", "quit"},
};

/// The canvas, measured in ems from its top left corner.
class Sheet {
 public:
  Sheet(Canvas& canvas, const Typesetter& typesetter) : canvas_(canvas), typesetter_(typesetter) {
    const float side = float(canvas.size().shorterSide());
    const float em = std::min(std::max(14.0F, side / 50), side / 18);
    size_ = Vec2(canvas.size().width, canvas.size().height) / em;
    toCanvas_ = canvas.toPixels().inverse() * Transform::scaling(em);
  }

  [[nodiscard]] Vec2 size() const { return size_; }

  /// Text that the fonts cannot set, such as a file name that is not UTF-8, comes out as plain ASCII.
  [[nodiscard]] Lettering set(std::string_view text) const {
    try {
      return typesetter_.layOut(text, {.size = 1});
    } catch (const Error&) {
      std::string plain(text);
      std::ranges::replace_if(
          plain, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
      return typesetter_.layOut(plain, {.size = 1});
    }
  }

  [[nodiscard]] float widthOf(std::string_view text) const { return std::max(set(text).bounds().size().x, 0.0F); }

  /// `start` is the middle of the line's left end.
  void write(std::string_view text, Vec2 start, Color color = colors::white) {
    const Lettering line = set(text);
    if (line.bounds().empty()) return;
    const Vec2 center(start.x - line.bounds().min.x, start.y);
    line.draw(canvas_, color, toCanvas_ * Transform::translation(center) * Transform::scaling({1, -1}));
  }

  void box(Vec2 topLeft, Vec2 size, float corner, Color color) {
    canvas_.fill(rectPath(size, corner), color, toCanvas_ * Transform::translation(topLeft + size / 2.0F));
  }

 private:
  Canvas& canvas_;
  const Typesetter& typesetter_;
  Vec2 size_;
  Transform toCanvas_;
};

/// How many bytes from the start of `text` to put on a line of `width`. It breaks at a space where it can.
std::size_t fittingLength(const Sheet& sheet, std::string_view text, float width) {
  constexpr std::size_t longestLine = 400;
  const auto startsLetter = [&](std::size_t at) { return at == text.size() || (text[at] & 0xc0) != 0x80; };
  std::size_t length = std::min({text.find('\n'), text.size(), longestLine});
  while (true) {
    while (length > 1 && !startsLetter(length)) --length;
    const float taken = sheet.widthOf(text.substr(0, length));
    if (taken <= width || length <= 1) return length;
    const std::size_t guess = std::clamp<std::size_t>(float(length) * width / taken, 1, length - 1);
    const std::size_t space = text.rfind(' ', guess);
    length = space != std::string_view::npos && space > guess / 2 ? space : guess;
  }
}

/// A panel of wrapped text, as wide as it needs to be.
class Paragraph {
 public:
  /// It takes up to half of the sheet's height, and cuts the text short to do so.
  Paragraph(const Sheet& sheet, std::string_view text) {
    const float room = sheet.size().x - 2 * (panelMargin + panelPadding);
    while (!text.empty() && float(lines_.size() + 1) * lineHeight < sheet.size().y / 2) {
      lines_.push_back(text.substr(0, fittingLength(sheet, text, room)));
      size_.x = std::max(size_.x, sheet.widthOf(lines_.back()));
      text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n", lines_.back().size()), text.size()));
    }
    if (!text.empty()) lines_.emplace_back("…");
    size_ += Vec2(2 * panelPadding, float(lines_.size()) * lineHeight + panelPadding);
  }

  [[nodiscard]] Vec2 size() const { return size_; }

  /// Centred across the sheet.
  void draw(Sheet& sheet, float top, Color color) const {
    const Vec2 corner((sheet.size().x - size_.x) / 2, top);
    sheet.box(corner, size_, 0.6F, color);
    Vec2 pen = corner + Vec2(panelPadding, (panelPadding + lineHeight) / 2);
    for (const std::string_view line : lines_) {
      sheet.write(line, pen);
      pen.y += lineHeight;
    }
  }

 private:
  std::vector<std::string_view> lines_;
  Vec2 size_{0, 0};
};

void drawKeyHelp(Sheet& sheet) {
  constexpr float keyColumn = 4.5F;
  const Vec2 size = Vec2(keyColumn + 8, std::size(keyHelp) * lineHeight) + 2 * panelPadding + Vec2(panelPadding, 0);
  const Vec2 corner = (sheet.size() - size) / 2.0F;
  sheet.box(corner, size, 0.8F, panelColor);
  Vec2 pen = corner + Vec2(1.5F * panelPadding, panelPadding + lineHeight / 2);
  for (const auto& [key, meaning] : keyHelp) {
    sheet.write(key, pen, accentColor);
    sheet.write(meaning, pen + Vec2(keyColumn, 0));
    pen.y += lineHeight;
  }
}

/// It spans the window, so that its end follows a dragging pointer. Returns the top of it.
float drawTimeline(Sheet& sheet, const Overlay::Timeline& timeline) {
  constexpr float bar = 0.3F;
  constexpr float height = lineHeight + panelPadding + bar;
  const Vec2 corner(0, sheet.size().y - height);
  sheet.box(corner, {sheet.size().x, height}, 0, panelColor);
  sheet.box(corner, {sheet.size().x, bar}, 0, colors::white.withAlpha(0.2F));
  sheet.box(corner, {sheet.size().x * timeline.t, bar}, 0, accentColor);
  sheet.box({sheet.size().x * timeline.t - 0.45F, corner.y + bar / 2 - 0.45F}, Vec2(0.9F), 0.45F, colors::white);
  sheet.write(timeline.label, corner + Vec2(panelMargin, (height + bar) / 2));
  return corner.y;
}

}  // namespace

void OverlayArtist::draw(const Overlay& overlay, Canvas& canvas) {
  if (overlay.empty()) return;
  // A typesetter remembers what it has set, and the last error will not be needed again.
  if (std::exchange(lastError_, overlay.error) != overlay.error || !typesetter_) typesetter_.emplace();
  Sheet sheet(canvas, *typesetter_);
  const float floor = overlay.timeline ? drawTimeline(sheet, *overlay.timeline) : sheet.size().y;
  if (!overlay.error.empty()) Paragraph(sheet, overlay.error).draw(sheet, panelMargin, errorPanelColor);
  if (!overlay.notice.empty()) {
    const Paragraph notice(sheet, overlay.notice);
    notice.draw(sheet, floor - panelMargin - notice.size().y, panelColor);
  }
  if (overlay.help) drawKeyHelp(sheet);
}

}  // namespace heartloop
