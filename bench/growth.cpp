/// What ten times the work costs: the time and the memory of whole exports, at some size and at ten times that.
/// An argument picks the rows whose names hold it.
#include <fmt/core.h>
#include <fmt/os.h>

#include <cmath>

#include "support/process.h"

using namespace heartloop::test;

namespace {

struct Job {
  std::string_view name;
  int count;
  std::string scene;  ///< Lua, in which `n` is the count.
  Arguments (*options)(int count) = [](int) { return Arguments{"--size", "1280x720", "--fps", "4"}; };
};

/// `n` of `node`, scattered, inside `within`.
std::string scattered(std::string_view node, std::string_view within = "group") {
  return fmt::format(R"(local all = {{}}
    for i = 1, n do
      local at = {{ 3.4 * random(i) - 1.7, 2 * random(-i) - 1 }}
      all[i] = group {{ {}, scale = 0.03 + 0.01 * t, at = at }}
    end
    return scene {{ {} {{ all }} }})",
                     node, within);
}

Arguments withPixels(int count) {
  const auto side = int(std::sqrt(count));
  return {"--size", fmt::format("{}x{}", side, side), "--fps", "4"};
}

Arguments withFrames(int count) { return {"--size", "320x240", "--duration", std::to_string(count / 50)}; }

std::vector<Job> jobs() {
  const std::string few = "local n = 100 " + scattered("heart { size = 4, fill = hsv(i + 360 * t, 0.7, 1) }");
  const std::string ball = "return scene { world { plane { at = {0, -1, 0} }, sphere { at = {t, 0, 0} } } }";
  const std::string knot = "mesh { file = 'ring.obj', rotate = {30, 360 * t, 0} } } }";
  return {
      {"hearts", 20'000, scattered("heart {}")},
      {"strokes", 10'000, scattered("circle { stroke = 'red', width = 0.2 }")},
      {"glows", 2'000, scattered("circle { glow = 0.5 }")},
      {"words", 5'000, scattered("text { 'No. ' .. i, size = 1 }")},
      {"corners of one polygon", 100'000,
       "local all = {} for i = 1, n do local a = 6.283 * i / n; local r = 0.8 + 0.1 * math.sin(999 * a + 6 * t) "
       "all[i] = { r * math.cos(a), r * math.sin(a) } end return scene { polygon { all } }"},
      {"spheres", 10'000, scattered("sphere {}", "world")},
      {"triangles, traced", 100'000, "return scene { world { " + knot},
      {"triangles, in the z-buffer", 100'000, "return scene { world { renderer = 'raster', " + knot},
      {"pixels in 2D", 1'000'000, few, withPixels},
      {"pixels in 3D", 1'000'000, ball, withPixels},
      {"frames", 500, few, withFrames},
  };
}

/// A ribbed ring of about `triangles`.
void writeRing(const std::filesystem::path& file, int triangles) {
  const auto side = int(std::sqrt(triangles / 2));
  auto obj = fmt::output_file(file.string());
  for (int i = 0; i < side * side; ++i) {
    const double around = 2 * M_PI * (i % side) / side;
    const double across = 2 * M_PI * std::floor(double(i) / side) / side;
    const double tube = 0.4 + 0.05 * std::sin(20 * around);
    const double reach = 1 + tube * std::cos(across);
    obj.print("v {:.6f} {:.6f} {:.6f}\n", reach * std::cos(around), tube * std::sin(across), reach * std::sin(around));
  }
  const auto corner = [side](int x, int y) { return y % side * side + x % side + 1; };
  for (int i = 0; i < side * side; ++i) {
    const int x = i % side;
    const int y = i / side;
    obj.print("f {} {} {} {}\n", corner(x, y), corner(x, y + 1), corner(x + 1, y + 1), corner(x + 1, y));
  }
}

/// The quicker of two runs.
Outcome exportOf(const Job& job, int count) {
  const ScratchFolder folder;
  folder.write("scene.lua", fmt::format("local n = {} {}", count, job.scene));
  if (job.scene.find("ring.obj") != std::string::npos) writeRing(folder / "ring.obj", count);
  Arguments arguments = job.options(count);
  arguments.insert(arguments.end(), {"scene.lua", "-o", "out.gif", "--threads", "1"});
  const Outcome first = runHeartloop(arguments, folder.path());
  if (first.status != 0) throw std::runtime_error(fmt::format("{}: {}", job.name, first.err));
  const Outcome second = runHeartloop(arguments, folder.path());
  return first.cpuSeconds < second.cpuSeconds ? first : second;
}

}  // namespace

int main(int count, char** arguments) try {
  const std::string_view wanted = count > 1 ? arguments[1] : "";
  fmt::print("{:36} {:>8} {:>8}   {:>16}\n", "a GIF, on one thread", "CPU", "memory", "at ten times");
  for (const Job& job : jobs()) {
    if (job.name.find(wanted) == std::string::npos) continue;
    const Outcome small = exportOf(job, job.count);
    const Outcome large = exportOf(job, 10 * job.count);
    fmt::print("{:9} {:26} {:6.2f} s {:5} MB   {:6.1f}x {:7.1f}x\n", job.count, job.name, small.cpuSeconds,
               small.peakKilobytes / 1000, large.cpuSeconds / small.cpuSeconds,
               double(large.peakKilobytes) / double(small.peakKilobytes));
    std::fflush(stdout);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
