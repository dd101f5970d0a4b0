// libwebp compresses each patch. Its own animation encoder works on one thread, holds the whole file in memory, and
// skips blocks that change slowly until they stand out.
#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <webp/encode.h>

#include <cmath>
#include <unordered_set>

#include "core/alpha.h"
#include "core/owned.h"
#include "formats/patches.h"

namespace heartloop {
namespace {

std::string littleEndian(std::size_t number, int bytes) {
  return std::string{char(number), char(number >> 8), char(number >> 16), char(number >> 24)}.substr(0, bytes);
}

/// `content` has an even length.
std::string riffChunk(std::string_view type, std::string_view content) {
  return std::string(type).append(littleEndian(content.size(), 4)).append(content);
}

/// The bytes of a still WebP file. Quality 100 loses nothing.
std::string stillWebp(const Framebuffer& frame, Rect area, double quality, std::stop_token stop,
                      const OutputFile& file) {
  // libwebp's default method takes about twice as long, for a file a twentieth smaller.
  WebPConfig settings;
  if (WebPConfigInit(&settings) == 0) file.fail("libwebp is of another version than heartloop was built with");
  settings.lossless = int(quality >= 100);
  settings.method = quality >= 100 ? 1 : 2;
  settings.quality = quality >= 100 ? 20 : float(100 * std::cbrt((quality - 1) / 99));

  const auto pixels = std::make_unique_for_overwrite<std::uint32_t[]>(area.size().area());
  for (int y = area.top; y < area.bottom; ++y) {
    convertTranslucent(frame.row(y).subspan(area.left, area.width()), &pixels[std::size_t(y - area.top) * area.width()],
                       straightened);
  }
  WebPMemoryWriter written{};
  WebPPicture picture{};
  const auto freesWritten = owned<WebPMemoryWriterClear>(&written);
  const auto freesPicture = owned<WebPPictureFree>(&picture);
  picture.use_argb = 1;
  picture.argb = pixels.get();
  picture.width = picture.argb_stride = area.width();
  picture.height = area.height();
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &written;
  picture.user_data = &stop;
  picture.progress_hook = [](int /*percent*/, const WebPPicture* busy) {
    return int(!static_cast<std::stop_token*>(busy->user_data)->stop_requested());
  };
  if (WebPEncode(&settings, &picture) == 0) {
    throwIfStopped(stop);
    if (picture.error_code <= VP8_ENC_ERROR_BITSTREAM_OUT_OF_MEMORY) throw std::bad_alloc();
    file.fail("a frame has too much detail for WebP at this size and quality");
  }
  return {reinterpret_cast<const char*>(written.mem), written.size};
}

/// Around all the pixels that are not transparent, or else around one.
Rect visibleArea(const Framebuffer& frame) {
  const Rect area = changedArea(Framebuffer(frame.size()), frame);
  return area.empty() ? Rect{0, 0, 1, 1} : area;
}

bool fitsPalette(const Framebuffer& frame, Rect area) {
  std::unordered_set<Pixel> colors;
  for (int y = area.top; y < area.bottom && colors.size() <= 256; ++y) {
    colors.insert(&frame.row(y)[area.left], &frame.row(y)[area.right - 1] + 1);
  }
  return colors.size() <= 256;
}

class WebpEncoder final : public PatchEncoder {
 public:
  WebpEncoder(OutputFile& file, const Clip& clip) : PatchEncoder(clip), file_(file) {
    if (std::max(clip.size.width, clip.size.height) > WEBP_MAX_DIMENSION) {
      throw UsageError(fmt::format("--size: a side of a .webp file is at most {} pixels", WEBP_MAX_DIMENSION));
    }
    if (moves()) file_.write(opening(0));
  }

 private:
  [[nodiscard]] bool moves() const { return clip().frames > 1; }

  [[nodiscard]] std::string opening(std::size_t fileBytes) const {
    constexpr std::size_t animated = 2;
    constexpr std::size_t hasAlpha = 16;
    const Size size = clip().size;
    return "RIFF" + littleEndian(fileBytes - 8, 4) + "WEBP" +
           riffChunk("VP8X", littleEndian(animated | (clip().translucent ? hasAlpha : 0), 4) +
                                 littleEndian(size.width - 1, 3) + littleEndian(size.height - 1, 3)) +
           riffChunk("ANIM", littleEndian(0, 4) + littleEndian(clip().loops, 2));
  }

  [[nodiscard]] Patch compress(const Framebuffer& frame, const Framebuffer* before, Rect changed) const override {
    if (!clip().translucent && !isOpaque(frame, changed)) throw Translucent();
    // Some viewers blend whatever a frame says, which would leave a trail. So a translucent frame is cleared after it
    // is shown, and the next holds all that is visible.
    if (clip().translucent && before != nullptr) changed = visibleArea(frame);

    // On the grid of the first frame's blocks, a patch loses much the same as they did, so its border does not show.
    constexpr int block = 16;
    const Rect area = intersect(
        frame.bounds(), {changed.left / block * block, changed.top / block * block,
                         piecesToCover(changed.right, block) * block, piecesToCover(changed.bottom, block) * block});
    const auto at = [&](double quality) { return stillWebp(frame, area, quality, clip().stop, file_); };
    std::string bytes = at(clip().quality);
    if (clip().translucent && clip().quality < 100 && fitsPalette(frame, area)) {
      // A flat sticker is often smaller without loss.
      if (std::string exact = at(100); exact.size() < bytes.size()) bytes = std::move(exact);
    }
    return {area, std::move(bytes)};
  }

  void write(const Patch& patch, int milliseconds) override {
    if (!moves()) return file_.write(patch.bytes);

    // A frame holds a still file's chunks, without its RIFF header and VP8X.
    std::string_view chunks = std::string_view(patch.bytes).substr(12);
    if (chunks.starts_with("VP8X")) chunks.remove_prefix(18);
    constexpr char replaces = 2;
    constexpr char clears = 1;
    const Rect area = patch.area;
    std::string frame;
    for (const int number : {area.left / 2, area.top / 2, area.width() - 1, area.height() - 1, milliseconds}) {
      frame += littleEndian(number, 3);
    }
    frame += char(clip().translucent ? replaces | clears : replaces);
    file_.write(riffChunk("ANMF", frame.append(chunks)));
    if (file_.size() > std::numeric_limits<std::uint32_t>::max() - 2) file_.fail("a WebP file holds at most 4 GB");
  }

  void writeEnd() override {
    if (moves()) file_.overwrite(0, opening(file_.size()));
  }

  OutputFile& file_;
};

}  // namespace

Format webpFormat() {
  return {.extension = ".webp", .open = openEncoder<WebpEncoder>, .fewestTicks = PatchEncoder::fewestMilliseconds};
}

}  // namespace heartloop
