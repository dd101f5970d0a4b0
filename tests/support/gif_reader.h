/// A strict GIF decoder, written from the specification and sharing no code with the encoder or giflib.
#pragma once

#include <heartloop/core/framebuffer.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace heartloop::test {

struct DecodedGif {
  Size size;
  std::optional<int> repeats;       ///< From the NETSCAPE block.
  std::vector<int> delays;          ///< In hundredths of a second.
  std::vector<Rect> areas;          ///< What each frame redraws.
  std::vector<Framebuffer> frames;  ///< As a viewer shows them.
  Framebuffer secondStart;          ///< Frame 0 again, in a viewer that does not clear between plays.
};

class GifReader {
 public:
  explicit GifReader(std::string_view bytes) : rest_(bytes) {}

  DecodedGif read() {
    require(take(6) == "GIF89a");
    gif_.size = {word(), word()};
    const int flags = byte();
    take(2);
    global_ = colorTable(flags);
    screen_ = Framebuffer(gif_.size);
    for (int kind = byte(); kind != ';'; kind = byte()) {
      require(kind == '!' || kind == ',');
      kind == '!' ? extension() : image();
    }
    require(rest_.empty() && !gif_.frames.empty());
    for (int y = 0; y < screen_.height(); ++y) {
      for (int x = 0; x < screen_.width(); ++x) screen_.row(y)[x] = over(gif_.frames[0].row(y)[x], screen_.row(y)[x]);
    }
    gif_.secondStart = std::move(screen_);
    return std::move(gif_);
  }

 private:
  static void require(bool holds) {
    if (!holds) throw std::runtime_error("the GIF breaks the specification");
  }

  std::string_view take(std::size_t count) {
    require(count <= rest_.size());
    rest_.remove_prefix(count);
    return {rest_.data() - count, count};
  }

  int byte() { return std::uint8_t(take(1)[0]); }

  int word() {
    const int low = byte();
    return low | byte() << 8;
  }

  std::string blocks() {
    std::string joined;
    while (const int count = byte()) joined += take(count);
    return joined;
  }

  std::vector<Pixel> colorTable(int flags) {
    std::vector<Pixel> colors((flags & 128) != 0 ? 2 << (flags & 7) : 0, 255);
    for (Pixel& color : colors) {
      for (int part = 0; part < 3; ++part) color = color << 8 | byte();
    }
    return colors;
  }

  void extension() {
    const int label = byte();
    const std::string content = blocks();
    GifReader fields(content);
    if (label == 0xf9) {
      const int flags = fields.byte();
      disposal_ = flags >> 2 & 7;
      gif_.delays.push_back(fields.word());
      transparent_ = (flags & 1) != 0 ? fields.byte() : -1;
    } else if (content.starts_with("NETSCAPE2.0\1")) {
      fields.take(12);
      gif_.repeats = fields.word();
    }
  }

  /// Each string in the dictionary is a stretch of the output so far.
  static std::string expand(std::string_view data, int rootBits) {
    require(rootBits >= 2 && rootBits <= 8);
    const std::size_t clear = 1U << rootBits;
    std::string output;
    std::vector<std::pair<std::size_t, std::size_t>> strings(clear + 2);
    int width = rootBits + 1;
    for (std::size_t bit = 0;;) {
      std::size_t code = 0;
      require(bit + width <= 8 * data.size());
      for (int i = 0; i < width; ++i, ++bit) code |= std::size_t(data[bit / 8] >> bit % 8 & 1) << i;
      if (code == clear + 1) return output;
      if (code == clear) {
        strings.resize(clear + 2);
        width = rootBits + 1;
        continue;
      }
      require(code < strings.size());
      const std::size_t start = output.size();
      if (code < clear) output += char(code);
      for (std::size_t i = 0; i < strings[code].second; ++i) output += output[strings[code].first + i];
      if (strings.size() == 1U << width && width < 12) ++width;
      if (strings.size() < 4096) strings.emplace_back(start, output.size() - start + 1);
    }
  }

  void image() {
    Rect area{word(), word(), word(), word()};
    area.right += area.left;
    area.bottom += area.top;
    const int flags = byte();
    const std::vector<Pixel> local = colorTable(flags);
    const int rootBits = byte();
    const std::string indices = expand(blocks(), rootBits);
    require(intersect(area, screen_.bounds()) == area && (flags & 64) == 0 && disposal_ < 3);
    require(!area.empty() && std::ssize(indices) == area.size().area());

    const char* next = indices.data();
    for (int y = area.top; y < area.bottom; ++y) {
      for (int x = area.left; x < area.right; ++x) {
        const int index = std::uint8_t(*next++);
        if (index != transparent_) screen_.row(y)[x] = (local.empty() ? global_ : local).at(index);
      }
    }
    gif_.areas.push_back(area);
    gif_.frames.push_back(screen_.clone());
    if (disposal_ == 2) screen_.view(area).clear(colors::transparent);
  }

  std::string_view rest_;
  DecodedGif gif_;
  Framebuffer screen_;
  std::vector<Pixel> global_;
  int disposal_ = 0;
  int transparent_ = -1;
};

inline DecodedGif decodeGif(std::string_view bytes) { return GifReader(bytes).read(); }

}  // namespace heartloop::test
