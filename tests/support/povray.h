/// POV-Ray, drawing a Lua scene as a reference.
#pragma once

#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/formats/picture_file.h>

#include "support/process.h"

namespace heartloop::test {

struct PovRayResult {
  Framebuffer picture;
  double traceSeconds;  ///< Of the processor, without parsing.
};

/// It draws the moment 0 with one ray a pixel, on one thread, from when it is made.
class PovRay {
 public:
  PovRay(const std::string& scene, Size size) : process_(prepared(scene, size), folder_.path()) {}

  PovRayResult wait() {
    const Outcome outcome = checked("povray", process_.wait());
    const std::string_view total = " with ";
    const std::size_t figure = outcome.err.find(total, outcome.err.find("Trace Time")) + total.size();
    return {loadPicture(folder_ / "scene.png"), std::stod(outcome.err.substr(figure))};
  }

 private:
  static Outcome checked(std::string_view name, Outcome outcome) {
    if (outcome.status != 0) throw Error(fmt::format("{} failed: {}", name, outcome.err));
    return outcome;
  }

  [[nodiscard]] Arguments prepared(const std::string& scene, Size size) const {
    const std::string width = std::to_string(size.width);
    const std::string height = std::to_string(size.height);
    folder_.write("scene.pov", checked("lua5.4", run({"lua5.4", "bench/scene2pov.lua", scene, width, height})).out);
    return {"povray", "+Iscene.pov", "+W" + width, "+H" + height, "+FN8", "File_Gamma=sRGB",
            "-D",     "-A",          "-TH",        "-V",          "+WT1"};
  }

  ScratchFolder folder_;
  Process process_;
};

}  // namespace heartloop::test
