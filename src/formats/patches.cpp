#include "formats/patches.h"

#include <utility>

namespace heartloop {

Rect changedArea(const Framebuffer& before, const Framebuffer& after) {
  Rect area;
  for (int y = 0; y < after.height(); ++y) {
    const std::span<const Pixel> old = before.row(y);
    const std::span<const Pixel> now = after.row(y);
    if (std::ranges::equal(old, now)) continue;
    // Only a change outside the area so far can widen it.
    int left = 0;
    int right = after.width();
    while (old[left] == now[left] && (area.empty() || left < area.left)) ++left;
    while (old[right - 1] == now[right - 1] && right > area.right) --right;
    area = unite(area, {left, y, right, y + 1});
  }
  return area;
}

Encoder::Remainder PatchEncoder::add(const Framebuffer& frame) {
  const auto now = std::make_shared<const Framebuffer>(frame.clone());
  const auto patch = std::make_shared<Patch>();
  return {.compress =
              [this, patch, now, before = std::exchange(latest_, now)] {
                const Rect changed = before ? changedArea(*before, *now) : now->bounds();
                if (!changed.empty()) *patch = compress(*now, before.get(), changed);
              },
          .write =
              [this, patch] {
                if (!patch->area.empty()) {
                  writeHeld();
                  held_ = std::move(*patch);
                }
                ++passed_;
              }};
}

void PatchEncoder::finish() {
  writeHeld();
  writeEnd();
}

void PatchEncoder::writeHeld() {
  if (passed_ > 0) write(held_, clip_.ticksBetween(std::exchange(heldSince_, passed_), passed_, 1000));
}

}  // namespace heartloop
