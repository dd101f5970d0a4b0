#include "window/server_image.h"

#include <X11/Xutil.h>
#include <heartloop/core/error.h>
#include <sys/shm.h>

#include <bit>
#include <vector>

namespace heartloop {

ServerImage::ServerImage(Display* display, const XWindowAttributes& window, Size size) : display_(display) {
  // Rows are an odd number of cache lines apart, so that those of one tile do not compete for a place in the cache.
  constexpr int pixelsInLine = 16;
  const int stride = (piecesToCover(size.width, pixelsInLine) | 1) * pixelsInLine;
  XImage* layout = XCreateImage(display, window.visual, window.depth, ZPixmap, 0, nullptr, stride, size.height, 32, 0);
  if (layout == nullptr) throw Error("the display's pixel format is not supported");
  image_ = *layout;
  XDestroyImage(layout);

  // Only a server on another machine can have another byte order, and XPutImage swaps for it.
  image_.byte_order = std::endian::native == std::endian::little ? LSBFirst : MSBFirst;
  XInitImage(&image_);

  if (!share(std::size_t(image_.bytes_per_line) * size.height)) {
    unshared_ = Framebuffer(size);
    image_.width = size.width;
    image_.bytes_per_line = int(unshared_.stride() * sizeof(Pixel));
    image_.data = reinterpret_cast<char*>(unshared_.row(0).data());
  }

  const unsigned long masks[] = {image_.blue_mask, image_.green_mask, image_.red_mask};
  for (int channel = 0; channel < 3; ++channel) {
    const int shift = std::countr_zero(masks[channel]);
    const unsigned long most = masks[channel] >> shift;
    for (int level = 0; level < 256; ++level) channelCodes_[channel][level] = (level * most + 127) / 255 << shift;
  }
  converts_ = image_.bits_per_pixel != 32 || encode(0xff8001) != 0xff8001;
  pixels_ = converts_ ? Framebuffer(size)
                      : Framebuffer(reinterpret_cast<Pixel*>(image_.data), size, image_.bytes_per_line / 4);
}

ServerImage::~ServerImage() {
  if (image_.obdata == nullptr) return;
  XShmDetach(display_, &segment_);
  shmdt(segment_.shmaddr);
}

bool ServerImage::share(std::size_t bytes) {
  if (XShmQueryExtension(display_) == False) return false;
  const int id = shmget(IPC_PRIVATE, bytes, IPC_CREAT | 0600);
  if (id < 0) return false;
  void* memory = shmat(id, nullptr, 0);
  // Linux still lets the server attach it, and frees it with its last user, however this process ends.
  shmctl(id, IPC_RMID, nullptr);
  if (reinterpret_cast<std::intptr_t>(memory) == -1) return false;

  // XShmAttach always claims success, and a server outside this container may attach another segment of the same
  // number. Only the count of users tells the truth.
  segment_ = {.shmseg = 0, .shmid = id, .shmaddr = static_cast<char*>(memory), .readOnly = True};
  XShmAttach(display_, &segment_);
  XSync(display_, False);
  shmid_ds status{};
  if (shmctl(id, IPC_STAT, &status) != 0 || status.shm_nattch < 2) {
    XShmDetach(display_, &segment_);
    shmdt(memory);
    return false;
  }
  image_.data = segment_.shmaddr;
  image_.obdata = reinterpret_cast<char*>(&segment_);
  return true;
}

unsigned long ServerImage::encode(Pixel pixel) const {
  return channelCodes_[0][pixel & 255] | channelCodes_[1][pixel >> 8 & 255] | channelCodes_[2][pixel >> 16 & 255];
}

void ServerImage::convert(Rect area) {
  const auto encoded = [this](Pixel pixel) { return encode(pixel); };
  for (int y = area.top; y < area.bottom; ++y) {
    const std::span<const Pixel> source = pixels_.row(y).subspan(area.left, area.width());
    char* row = image_.data + std::ptrdiff_t{y} * image_.bytes_per_line;
    if (image_.bits_per_pixel == 32) {
      std::ranges::transform(source, reinterpret_cast<std::uint32_t*>(row) + area.left, encoded);
    } else if (image_.bits_per_pixel == 16) {
      std::ranges::transform(source, reinterpret_cast<std::uint16_t*>(row) + area.left, encoded);
    } else {
      for (int x = 0; x < area.width(); ++x) XPutPixel(&image_, area.left + x, y, encode(source[x]));
    }
  }
}

void ServerImage::put(Drawable target, GC context, std::span<const Rect> areas, glm::ivec2 offset) {
  Rect all;
  std::vector<XRectangle> clip;
  for (const Rect area : areas) {
    if (converts_) convert(area);
    all = unite(all, area);
    clip.push_back({short(area.left), short(area.top), std::uint16_t(area.width()), std::uint16_t(area.height())});
  }
  if (all.empty()) return;

  if (image_.obdata == nullptr) {
    XSetClipMask(display_, context, None);
    for (const Rect area : areas) {
      XPutImage(display_, target, context, &image_, area.left, area.top, area.left + offset.x, area.top + offset.y,
                area.width(), area.height());
    }
    return;
  }
  // One clipped request copies no more than many small ones, and nobody can see it half done.
  XSetClipRectangles(display_, context, offset.x, offset.y, clip.data(), int(clip.size()), Unsorted);
  XShmPutImage(display_, target, context, &image_, all.left, all.top, all.left + offset.x, all.top + offset.y,
               all.width(), all.height(), False);
  lastPut_ = NextRequest(display_) - 1;
}

void ServerImage::reclaim() {
  // Every event says how far the server has got. In steady play the last refresh has said enough, which saves
  // waking for a ShmCompletion.
  if (LastKnownRequestProcessed(display_) < lastPut_) XSync(display_, False);
}

}  // namespace heartloop
