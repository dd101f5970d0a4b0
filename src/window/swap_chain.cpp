#include "window/swap_chain.h"

#include <fmt/core.h>
#include <heartloop/core/error.h>

#include <utility>

namespace heartloop {

SwapChain::SwapChain(Display* display, WindowId window, const XWindowAttributes& attributes, bool own)
    : display_(display), window_(window), attributes_(attributes), own_(own) {
  if (attributes.visual->c_class != TrueColor && attributes.visual->c_class != DirectColor) {
    throw Error(fmt::format("the display has a palette of {} bits, and a window needs true colour", attributes.depth));
  }
  context_ = XCreateGC(display, window, 0, nullptr);
}

SwapChain::~SwapChain() { XFreeGC(display_, context_); }

Window::Buffer SwapChain::back(Size size) {
  constexpr int step = 128;
  const Size room{piecesToCover(size.width, step) * step, piecesToCover(size.height, step) * step};
  Slot& slot = slots_[1 - front_];
  if (!slot.image || slot.image->pixels().size() != room) slot.image.emplace(display_, attributes_, room);
  slot.image->reclaim();
  return {slot.image->pixels().view(Rect::of(size)), 1 - front_, std::exchange(slot.size, size) != size};
}

void SwapChain::swap(std::span<const Rect> changed, Size windowSize) {
  const Size before = slots_[front_].size;
  front_ = 1 - front_;
  Slot& slot = slots_[front_];

  // The server fills what a resize uncovers before the next frame can, so give it a colour that will not show.
  const Pixel corner = slot.image->pixels().row(0)[0];
  if (own_ && std::exchange(background_, corner) != corner) {
    XSetWindowBackground(display_, window_, slot.image->encode(corner));
  }
  if (slot.size == before && slot.size == windowSize) {
    slot.image->put(window_, context_, changed, {0, 0});
  } else {
    repaint(windowSize);
  }
}

void SwapChain::repaint(Size windowSize) {
  Slot& slot = slots_[front_];
  if (!slot.image) return;
  const Rect all[] = {Rect::of(slot.size)};
  const glm::ivec2 spare(windowSize.width - slot.size.width, windowSize.height - slot.size.height);
  slot.image->put(window_, context_, all, spare / 2);
}

}  // namespace heartloop
