/// Makes a picture smaller.
#pragma once

#include <heartloop/core/framebuffer.h>

namespace heartloop {

/// Each new pixel is the mean of the area that it covers, as if the picture had been drawn at that size.
[[nodiscard]] Framebuffer shrunk(const Framebuffer& picture, Size size);

}  // namespace heartloop
