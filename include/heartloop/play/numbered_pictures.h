/// Numbered PNG or JPEG files, as an animation.
#pragma once

#include <heartloop/draw/animation.h>

namespace heartloop {

/// Whether `name` holds a frame number's place, as frames/%04d.png does.
[[nodiscard]] bool isFramePattern(std::string_view name);

/// One picture a frame at `fps`, from the lowest number found, at the pictures' own size; at any other they are
/// centred and fitted. A gap is an Error here, and a picture of another size is one when it is drawn.
[[nodiscard]] Animation numberedPictures(std::string_view pattern, double fps);

}  // namespace heartloop
