/// SVG path data into a Path.
#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/draw/shapes.h>

#include <cctype>
#include <charconv>

namespace heartloop {
namespace {

/// SVG gives an arc by its ends. This finds its centre, as the specification's implementation notes do.
void addSvgArc(PathBuilder& pen, Vec2 radii, double tilt, bool large, bool counterClockwise, Vec2 to) {
  const Vec2 from = pen.position();
  if (from == to) return;
  Transform ellipse = Transform::rotation(tilt) * Transform::scaling(glm::abs(radii));

  // Work where the ellipse is the unit circle. Radii that cannot span the ends grow until they do.
  glm::dvec2 half = ellipse.inverse().direction(to - from) / 2.0F;
  const double reach = glm::length(half);
  if (!(reach > 1e-6 && reach < 1e9)) {
    pen.lineTo(to);
    return;
  }
  ellipse = ellipse * Transform::scaling(float(std::max(reach, 1.0)));
  half /= std::max(reach, 1.0);

  const double rise = std::sqrt(std::max(0.0, 1 / glm::dot(half, half) - 1));
  const glm::dvec2 start = -half - glm::dvec2(-half.y, half.x) * (large == counterClockwise ? -rise : rise);
  ellipse.origin = from - ellipse.direction(start);
  const double shortWay = 2 * std::asin(std::min(reach, 1.0));
  const double sweep = large ? 2 * pi - shortWay : shortWay;
  pen.arc(ellipse, std::atan2(start.y, start.x), counterClockwise ? sweep : -sweep);
}

class SvgReader {
 public:
  explicit SvgReader(std::string_view data) : data_(data) {}

  Path read() {
    char command = 0;
    while (const char next = peek()) {
      if (command == 0 && next != 'M' && next != 'm') fail("it must start with M");
      if (std::string_view("MmLlHhVvCcSsQqTtAaZz").find(next) != std::string_view::npos) {
        command = data_[at_++];
      } else if (std::isalpha(static_cast<unsigned char>(next)) != 0 || command == 'Z' || command == 'z') {
        fail("expected one of the commands M L H V C S Q T A Z");
      } else if (command == 'M' || command == 'm') {
        command = command == 'M' ? 'L' : 'l';
      }
      follow(command);
    }
    if (at_ < data_.size()) fail("expected a command");
    return pen_.build();
  }

 private:
  void follow(char command) {
    const Vec2 here = pen_.position();
    const Vec2 base = command >= 'a' ? here : Vec2(0);
    const auto point = [&] { return base + pair(); };
    const char kind = char(std::toupper(command));
    const auto mirrored = [&](char a, char b) { return last_ == a || last_ == b ? 2.0F * here - control_ : here; };

    if (kind == 'M') pen_.moveTo(point());
    if (kind == 'L') pen_.lineTo(point());
    if (kind == 'H') pen_.lineTo({base.x + number(), here.y});
    if (kind == 'V') pen_.lineTo({here.x, base.y + number()});
    if (kind == 'Z') pen_.close();
    if (kind == 'C' || kind == 'S') {
      const Vec2 first = kind == 'C' ? point() : mirrored('C', 'S');
      control_ = point();
      pen_.cubicTo(first, control_, point());
    }
    if (kind == 'Q' || kind == 'T') {
      control_ = kind == 'Q' ? point() : mirrored('Q', 'T');
      pen_.quadraticTo(control_, point());
    }
    if (kind == 'A') {
      const Vec2 radii = pair();
      const float tilt = number();
      const bool large = flag();
      const bool counterClockwise = flag();
      addSvgArc(pen_, radii, tilt, large, counterClockwise, point());
    }
    last_ = kind;
  }

  /// The next character that is no separator, or 0 at the end.
  char peek() {
    at_ = std::min(data_.find_first_not_of(" \t\r\n\f,", at_), data_.size());
    return at_ < data_.size() ? data_[at_] : '\0';
  }

  float number() {
    if (peek() == '+') ++at_;
    double value = 0;
    const auto [end, error] = std::from_chars(data_.data() + at_, data_.data() + data_.size(), value);
    if (error != std::errc() || !(std::abs(value) < 1e30)) fail("expected a number");
    at_ = end - data_.data();
    return float(value);
  }

  Vec2 pair() {
    const float x = number();
    return {x, number()};
  }

  /// One digit, which needs no separator after it.
  bool flag() {
    if (peek() != '0' && peek() != '1') fail("expected an arc's flag, 0 or 1");
    return data_[at_++] == '1';
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw Error(fmt::format("path data, at character {}: {}", at_ + 1, problem));
  }

  std::string_view data_;
  std::size_t at_ = 0;
  PathBuilder pen_;
  char last_ = 0;
  Vec2 control_{0, 0};
};

}  // namespace

Path svgPath(std::string_view data) { return SvgReader(data).read(); }

}  // namespace heartloop
