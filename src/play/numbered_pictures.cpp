#include <heartloop/formats/frame_pattern.h>
#include <heartloop/play/numbered_pictures.h>

namespace heartloop {

bool isFramePattern(std::string_view name) { return FramePattern::find(name).has_value(); }

}  // namespace heartloop
