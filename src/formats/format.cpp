#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parse.h>
#include <heartloop/formats/format.h>

#include <cmath>
#include <vector>

// Declares the function and calls it, so that a format needs no header.
#define FORMAT(describe)      \
  [] {                        \
    extern Format describe(); \
    return describe();        \
  }()

namespace heartloop {

int Clip::ticksBetween(int first, int end, int ticksInSecond) const {
  const std::int64_t ticks = std::llround(seconds * ticksInSecond);
  return int(ticks * end / frames - ticks * first / frames);
}

Format formatOf(const std::filesystem::path& file) {
  const std::vector<Format> formats{
      FORMAT(gifFormat),   //
      FORMAT(pngFormat),   //
      FORMAT(jpegFormat),  //
      FORMAT(apngFormat),  //
      FORMAT(webpFormat),  //
      FORMAT(mp4Format),   //
      FORMAT(webmFormat),
  };
  const std::string name = lowerCase(file.filename().string());
  std::string known;
  for (const Format& format : formats) {
    if (name.ends_with(format.extension) || (!format.alias.empty() && name.ends_with(format.alias))) return format;
    known += fmt::format("{}{}", known.empty() ? "" : &format == &formats.back() ? " or " : ", ", format.extension);
  }
  throw UsageError(fmt::format("cannot tell the format of '{}': its name must end in {}", file.string(), known));
}

}  // namespace heartloop

#undef FORMAT
