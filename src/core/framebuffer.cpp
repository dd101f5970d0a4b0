#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/core/framebuffer.h>

#include <cstdlib>

namespace heartloop {

void Framebuffer::Free::operator()(void* memory) const { std::free(memory); }

Framebuffer::Framebuffer(Size size) : size_(size) {
  if (size.shorterSide() < 1 || std::max(size.width, size.height) > Size::maxSide) {
    throw Error(fmt::format("a picture cannot be {}x{}: each side is from 1 to {} pixels", size.width, size.height,
                            Size::maxSide));
  }
  constexpr int cacheLine = 64;
  constexpr int pixelsInLine = cacheLine / sizeof(Pixel);
  stride_ = piecesToCover(size.width, pixelsInLine) * pixelsInLine;

  // calloc takes large blocks from the system already cleared, which aligned allocation cannot.
  const std::size_t bytes = sizeof(Pixel) * stride_ * size.height;
  std::size_t room = bytes + cacheLine;
  void* start = std::calloc(room, 1);
  if (start == nullptr) throw std::bad_alloc();
  owned_.reset(start);
  pixels_ = static_cast<Pixel*>(std::align(cacheLine, bytes, start, room));
}

void Framebuffer::clear(Color color) {
  const Pixel pixel = toPixel(color);
  std::ranges::fill(row(0), pixel);
  for (int y = 1; y < height(); ++y) std::ranges::copy(row(0), row(y).begin());
}

void Framebuffer::copy(const Framebuffer& source, Rect area) {
  if (area.empty()) return;
  for (int y = area.top; y < area.bottom; ++y) std::copy_n(&source.row(y)[area.left], area.width(), &row(y)[area.left]);
}

Framebuffer Framebuffer::clone() const {
  Framebuffer twin(size_);
  twin.copy(*this, bounds());
  return twin;
}

bool Framebuffer::operator==(const Framebuffer& other) const {
  if (size_ != other.size_) return false;
  for (int y = 0; y < height(); ++y) {
    if (!std::ranges::equal(row(y), other.row(y))) return false;
  }
  return true;
}

}  // namespace heartloop
