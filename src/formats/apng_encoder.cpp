#include "core/alpha.h"
#include "formats/patches.h"
#include "formats/png_chunks.h"
#include "formats/shared_palette.h"

namespace heartloop {
namespace {

/// Blending gives exactly the new frame only if each pixel that changes is opaque.
bool canBlend(const Framebuffer& frame, const Framebuffer& before, Rect area) {
  const auto blends = [](Pixel now, Pixel old) { return now >> 24 == 255 || now == old; };
  for (int y = area.top; y < area.bottom; ++y) {
    if (!isOpaque(frame.row(y)) && !std::ranges::equal(frame.row(y), before.row(y), blends)) return false;
  }
  return true;
}

std::string paletteChunks(const std::vector<Pixel>& colors) {
  std::string rgb;
  std::string alphas;
  for (const Pixel color : colors) {
    const std::string parts = bigEndian(straightened(color));
    alphas += parts[0];
    rgb += parts.substr(1);
  }
  return pngChunk("PLTE", rgb) + pngChunk("tRNS", alphas);
}

class ApngEncoder final : public PatchEncoder {
 public:
  ApngEncoder(OutputFile& file, const Clip& clip) : PatchEncoder(clip), file_(file) {
    if (clip.quality < 100) palette_.emplace(clip);
    file_.write(opening());
    if (palette_) file_.write(paletteChunks(palette_->colors()));
  }

 private:
  [[nodiscard]] int channels() const { return palette_ ? 1 : 4; }

  [[nodiscard]] std::string opening() const {
    return pngOpening(clip().size, channels()) + pngChunk("acTL", bigEndian(written_) + bigEndian(clip().loops));
  }

  [[nodiscard]] Patch compress(const Framebuffer& frame, const Framebuffer* before, Rect changed) const override {
    if (!palette_) return deflate(frame, before, changed);
    const Framebuffer old = before != nullptr ? palette_->indexed(*before, changed) : Framebuffer();
    return deflate(palette_->indexed(frame, changed), before != nullptr ? &old : nullptr, changed);
  }

  [[nodiscard]] Patch deflate(const Framebuffer& frame, const Framebuffer* before, Rect changed) const {
    constexpr int effort = 7;
    if (before != nullptr && !canBlend(frame, *before, changed)) before = nullptr;
    const PngRows rows = bestLayout({.picture = &frame, .area = changed, .channels = channels(), .before = before});
    return {changed, deflatePng(rows, effort), rows.before != nullptr};
  }

  /// A delay has 16 bits. Showing a patch again changes nothing, so a longer one is written in pieces.
  void write(const Patch& patch, int milliseconds) override {
    for (int pieces = piecesToCover(milliseconds, 65535); pieces > 0; --pieces) {
      const int delay = milliseconds / pieces;
      writeFrame(patch, delay);
      milliseconds -= delay;
    }
  }

  void writeFrame(const Patch& patch, std::size_t milliseconds) {
    constexpr char leavesInPlace = 0;
    const Rect area = patch.area;
    std::string control = bigEndian(sequence_++);
    for (const int number : {area.width(), area.height(), area.left, area.top}) control += bigEndian(number);
    control += bigEndian(milliseconds << 16 | 1000) + leavesInPlace + char(patch.blends);
    file_.write(pngChunk("fcTL", control));
    file_.write(written_++ == 0 ? pngChunk("IDAT", patch.bytes)
                                : pngChunk("fdAT", bigEndian(sequence_++) + patch.bytes));
  }

  void writeEnd() override {
    file_.write(pngChunk("IEND", ""));
    file_.overwrite(0, opening());
  }

  OutputFile& file_;
  std::optional<SharedPalette> palette_;
  std::size_t written_ = 0;
  std::size_t sequence_ = 0;
};

}  // namespace

Format apngFormat() {
  return {.extension = ".apng",
          .open = openEncoder<ApngEncoder>,
          .fewestTicks = PatchEncoder::fewestMilliseconds,
          .defaultQuality = 100};
}

}  // namespace heartloop
