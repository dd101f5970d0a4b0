/// Text: its UTF-8, its directions and scripts, and its layout along a curve.
#include <heartloop/draw/shapes.h>
#include <heartloop/text/text.h>

using namespace heartloop;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  static const Typesetter typesetter;
  const std::string_view text(data, std::min<std::size_t>(size, 60));
  std::ignore = typesetter.layOut(text, {.along = heartPath({1, 1})}).outline();
  return 0;
} catch (const Error&) {
  return 0;
}
