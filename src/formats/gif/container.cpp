#include "formats/gif/container.h"

#include <gif_lib.h>

#include <utility>

namespace heartloop::gif {
namespace {

int appendTo(GifFileType* gif, const GifByteType* bytes, int count) {
  static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
  return count;
}

}  // namespace

void Container::Close::operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }

Container::Container(OutputFile& file, Size size, int loops)
    : file_(file), size_(size), loops_(loops), gif_(EGifOpen(&pending_, appendTo, nullptr)) {
  if (!gif_) throw std::bad_alloc();
  EGifSetGifVersion(gif_.get(), true);
}

void Container::add(Image image, int delay) {
  GifFileType* gif = gif_.get();
  std::array<GifColorType, 256> colors{};
  std::ranges::transform(image.palette.colors(), colors.begin(), [](Pixel color) {
    return GifColorType{GifByteType(red(color)), GifByteType(green(color)), GifByteType(blue(color))};
  });
  const ColorMapObject table{1 << image.palette.indexBits(), image.palette.indexBits(), false, colors.data()};

  // The first frame's table is the global one, which some viewers cannot do without.
  const bool first = !std::exchange(started_, true);
  if (first) check(EGifPutScreenDesc(gif, size_.width, size_.height, 8, image.palette.transparentIndex(), &table));
  if (first && loops_ != 1) {
    const int repeats = std::max(loops_ - 1, 0);
    const std::array<GifByteType, 3> count{1, GifByteType(repeats & 255), GifByteType(repeats >> 8)};
    check(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(gif, count.size(), count.data()));
    check(EGifPutExtensionTrailer(gif));
  }

  const GraphicsControlBlock control{image.wipesArea ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false, delay,
                                     image.transparent ? image.palette.transparentIndex() : NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 256> block{};
  check(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, int(EGifGCBToExtension(&control, block.data())), block.data()));

  const Rect area = image.area;
  check(EGifPutImageDesc(gif, area.left, area.top, area.width(), area.height(), false, first ? nullptr : &table));
  for (std::span<const std::uint8_t> rest = image.codes.finish(); !rest.empty(); rest = rest.subspan(block[0])) {
    block[0] = std::min<std::size_t>(rest.size(), 255);
    std::copy_n(rest.begin(), block[0], &block[1]);
    check(EGifPutCodeNext(gif, block.data()));
  }
  check(EGifPutCodeNext(gif, nullptr));
  flush();
}

void Container::finish() {
  gif_.reset();
  flush();
}

void Container::check(int status) const {
  if (status != GIF_OK) file_.fail(GifErrorString(gif_->Error));
}

void Container::flush() {
  file_.write(pending_);
  pending_.clear();
}

}  // namespace heartloop::gif
