#include <fmt/core.h>
#include <heartloop/core/parse.h>
#include <heartloop/formats/byte_count.h>

#include "app/option.h"

namespace heartloop {
namespace {

double parseMoment(std::string_view text) {
  try {
    return parseNumber(text, 0, std::nextafter(1.0, 0.0));
  } catch (const Error&) {
    throw Error(fmt::format("'{}' is not a moment of the loop, from 0 up to but not including 1", text));
  }
}

FrameRange parseFrames(std::string_view text) {
  const std::size_t colon = text.find(':');
  const auto number = [](std::string_view part, int ifEmpty) {
    return trimmed(part).empty() ? ifEmpty : int(parseInteger(part, 0, ExportOptions::maxFrames));
  };
  if (colon != std::string_view::npos) {
    const FrameRange range{number(text.substr(0, colon), 0), number(text.substr(colon + 1), ExportOptions::maxFrames)};
    if (range.first < range.end) return range;
  }
  throw Error(fmt::format("'{}' is not A:B with A less than B, such as 0:25", text));
}

bool parseDither(std::string_view text) {
  const std::string choice = lowerCase(trimmed(text));
  if (choice != "auto" && choice != "none") throw Error(fmt::format("'{}' is neither auto nor none", text));
  return choice == "auto";
}

}  // namespace

OptionGroup exportOptionGroup() {
  using Text = std::string_view;
  using Limits = ExportOptions;
  return {
      "Export",
      {
          {"-o,--output", "FILE", "Export to a gif, png, jpg, apng, webp, mp4 or webm file; f%04d.png is every frame",
           [](Request& request, Text text) { request.output = text; }},
          {"--fps", "N", "Frames a second; exports default to 50",
           [](Request& request, Text text) {
             request.playOptions.fps = request.exportOptions.fps = parseNumber(text, Limits::minFps, Limits::maxFps);
           }},
          {"--at", "T", "The moment of a still, from 0 up to 1; a loop starts there, a window opens paused",
           [](Request& request, Text text) {
             request.playOptions.pausedAt = request.exportOptions.at = parseMoment(text);
           }},
          {"--frames", "A:B", "Only the frames from A up to but not including B",
           [](Request& request, Text text) { request.exportOptions.frames = parseFrames(text); }},
          {"--loops", "N", "How often the export plays; 0, the default, is for ever",
           [](Request& request, Text text) {
             request.exportOptions.loops = int(parseInteger(text, 0, Limits::maxLoops));
           }},
          {"--motion-blur", "K", "Average K moments in each frame",
           [](Request& request, Text text) {
             request.exportOptions.motionBlur = int(parseInteger(text, 1, Limits::maxMotionBlur));
           }},
          {"--quality", "1..100", "Fidelity against size",
           [](Request& request, Text text) { request.exportOptions.quality = int(parseInteger(text, 1, 100)); }},
          {"--dither", "auto|none", "Whether a GIF or lossy APNG is dithered where banding would show",
           [](Request& request, Text text) { request.exportOptions.dither = parseDither(text); }},
          {"--max-bytes", "SIZE", "The best export that fits, such as 256k or 1.5MB",
           [](Request& request, Text text) { request.exportOptions.maxBytes = parseBytes(text); }},
          {"--for", presetNames(), "Fit that site's upload limits",
           [](Request& request, Text text) { request.exportOptions.preset = text; }},
          {"--matte", "COLOR", "The page colour that soft edges are blended with, where the format cannot keep them",
           [](Request& request, Text text) { request.exportOptions.matte = parseColor(text); }},
      }};
}

}  // namespace heartloop
