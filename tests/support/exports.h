/// Exporting, and reading the result back with other people's decoders.
#pragma once

#include <doctest/doctest.h>
#include <heartloop/play/export.h>

#include <cstring>
#include <random>

#include "support/errors.h"
#include "support/gif_reader.h"
#include "support/process.h"

namespace heartloop::test {

/// Runs a command that has to succeed, and returns what it printed.
inline std::string outputOf(const Arguments& command, const std::filesystem::path& folder = ".") {
  Outcome outcome = run(command, folder);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  return std::move(outcome.out);
}

/// From the bytes B, G, R, A of each pixel, with alpha not multiplied in.
inline std::vector<Framebuffer> framesFromRaw(std::string_view raw, Size size) {
  REQUIRE(raw.size() % (4 * size.area()) == 0);
  std::vector<Framebuffer> frames;
  while (!raw.empty()) {
    Framebuffer& frame = frames.emplace_back(size);
    for (int y = 0; y < size.height; ++y) {
      for (Pixel& pixel : frame.row(y)) {
        std::memcpy(&pixel, raw.data(), sizeof pixel);
        pixel = toPixel(Color::hex(pixel).withAlpha(float(pixel >> 24) / 255));
        raw.remove_prefix(sizeof pixel);
      }
    }
  }
  return frames;
}

inline std::vector<Framebuffer> framesByImageMagick(const std::string& file, Size size) {
  return framesFromRaw(
      outputOf({"convert", file, "-coalesce", "-auto-orient", "-colorspace", "sRGB", "-depth", "8", "bgra:-"}), size);
}

/// `decoder` is the options that go before the input.
inline std::vector<Framebuffer> framesByFfmpeg(const std::string& file, Size size, Arguments decoder = {}) {
  decoder.insert(decoder.begin(), "ffmpeg");
  decoder.insert(decoder.end(),
                 {"-i", "file:" + file, "-vsync", "passthrough", "-f", "rawvideo", "-pix_fmt", "bgra", "-"});
  return framesFromRaw(outputOf(decoder), size);
}

/// Keeps the lines that an export tells the user.
struct Exported {
  std::string bytes;
  std::string said;
};

inline Exported exported(const Animation& animation, std::string_view name, ExportOptions options = {}) {
  const ScratchFolder folder;
  Exported result;
  options.note = [&](std::string_view line) { result.said.append(line).append("\n"); };
  save(animation, folder / name, options);
  result.bytes = readWholeFile(folder / name);
  return result;
}

inline DecodedGif gifOf(const Animation& animation, const ExportOptions& options = {}) {
  return decodeGif(exported(animation, "a.gif", options).bytes);
}

/// Gives each pixel the colour that `colorAt(x, y, t)` returns, which may be transparent.
template <class ColorAt>
Animation painted(Size size, ColorAt colorAt, Seconds duration = Seconds{1}) {
  const auto draw = [colorAt](Framebuffer& frame, double t) {
    for (int y = 0; y < frame.height(); ++y) {
      for (int x = 0; x < frame.width(); ++x) frame.row(y)[x] = toPixel(colorAt(float(x), float(y), float(t)));
    }
  };
  return pixelAnimation(draw, duration, size);
}

/// Smooth colours that all move, so that bytes follow quality, frames and size.
inline Animation swirl(Size size, Seconds duration = Seconds{1}) {
  const auto colorAt = [](float x, float y, float t) {
    const auto wave = [&](float phase) { return 0.5F + 0.4F * std::sin(phase + 2 * float(pi) * t); };
    return Color{wave(x / 17), wave(y / 23), wave((x + y) / 41)};
  };
  return painted(size, colorAt, duration);
}

/// Boxes of a few colours, some transparent, that jump about and sometimes rest.
inline Animation jumpingBoxes(unsigned seed) {
  std::mt19937 random(seed);
  const Size size{1 + int(random() % 90), 1 + int(random() % 70)};
  const auto draw = [seed](Framebuffer& frame, double t) {
    frame.clear(seed % 3 == 0 ? colors::white : colors::transparent);
    for (unsigned box = 0; box < 12; ++box) {
      std::minstd_rand chance(seed * 7919 + box * 104729 + unsigned(t * (box % 4 * 3)) * 1299709 + 1);
      const auto upTo = [&](int most) { return int(chance() % (most + 1)); };
      const Rect area{upTo(frame.width()), upTo(frame.height()), upTo(frame.width()), upTo(frame.height())};
      const Color color = Color::hex(chance()).withAlpha(seed % 3 != 0 && box % 5 == 4 ? 0 : 1);
      if (!area.empty()) frame.view(area).clear(color);
    }
  };
  return pixelAnimation(draw, Seconds{0.2}, size);
}

}  // namespace heartloop::test
