/// Takes charge of what a C library has allocated.
#pragma once

#include <memory>

namespace heartloop {

/// Throws std::bad_alloc if `handle` is null.
template <class Handle, class Release>
[[nodiscard]] std::unique_ptr<Handle, Release> owned(Handle* handle, Release release) {
  if (handle == nullptr) throw std::bad_alloc();
  return {handle, release};
}

}  // namespace heartloop
