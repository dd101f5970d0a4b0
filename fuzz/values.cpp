/// The parsers of short values: colours, sizes, numbers, byte counts and frame patterns.
#include <heartloop/core/color.h>
#include <heartloop/core/error.h>
#include <heartloop/core/geometry.h>
#include <heartloop/core/parse.h>
#include <heartloop/formats/byte_count.h>
#include <heartloop/formats/frame_pattern.h>

#include <cstdlib>

using namespace heartloop;

namespace {

/// A parser may refuse its input, but what it accepts must make sense.
void require(const auto& makesSense) try {
  if (!makesSense()) std::abort();
} catch (const Error&) {
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view text(data, size);
  require([&] { return parseColor(text).a <= 1; });
  require([&] { return parseSize(text).shorterSide() >= 1; });
  require([&] { return parseNumber(text, -1, 1) <= 1; });
  require([&] { return parseInteger(text, 0, 99) >= 0; });
  require([&] { return parseBytes(text) > 0; });
  require([&] {
    const auto pattern = FramePattern::find(text);
    return !pattern || (pattern->numberOf(pattern->file(42)) == 42 && pattern->numberOf(text).value_or(0) >= 0);
  });
  return 0;
}
