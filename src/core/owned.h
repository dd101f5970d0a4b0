/// Takes charge of what a C library has allocated.
#pragma once

#include <memory>

namespace heartloop {

template <auto release>
struct ReleaseWith {
  void operator()(auto* made) const { release(made); }
};

template <class Made, auto release>
using Owned = std::unique_ptr<Made, ReleaseWith<release>>;

/// For a call that can fail only for lack of memory: null throws std::bad_alloc.
template <auto release, class Made>
[[nodiscard]] Owned<Made, release> owned(Made* made) {
  if (made == nullptr) throw std::bad_alloc();
  return Owned<Made, release>(made);
}

}  // namespace heartloop
