/// Every node, texture, light, lens, built-in scene and format, at three sizes, on two threads and held to AVX2.
/// There is no peer here: the rows are for comparing with each other. An argument picks those whose names hold it.
#include <fmt/core.h>
#include <heartloop/heartloop.h>

#include "support/process.h"

using namespace heartloop;

namespace {

/// 200 of `node`, each about a tenth of the picture across, and all moving.
std::string crowdOf(std::string_view node) {
  return fmt::format(R"(local all = {{}}
    for i = 1, 200 do
      all[i] = group {{ {}, scale = 0.1, rotate = 360 * t + i, at = {{ 3.4 * random(i) - 1.7, 2 * random(-i) - 1 }} }}
    end
    return scene {{ all }})",
                     node);
}

/// One turning thing on a floor.
std::string stageOf(std::string_view thing, std::string_view light = "light { at = {-3, 6, 4} }",
                    std::string_view lens = "", std::string_view floor = "'grey'") {
  return fmt::format(R"(return scene {{ background = "#304050", world {{
      camera {{ at = {{0, 2.5, 5}}, {} }}, {}, plane {{ at = {{0, -1.2, 0}}, material = {} }},
      group {{ {}, rotate = {{20, 360 * t, 0}}, material = {{ color = "tomato", specular = 0.5 }} }} }} }})",
                     lens, light, floor, thing);
}

std::vector<std::pair<std::string, std::string>> sources() {
  std::vector<std::pair<std::string, std::string>> all;
  for (const char* node :
       {"heart {}", "circle {}", "rect { size = 2, corner = 0.3 }", "polygon { {-1, -1}, {1, -1}, {0, 1} }",
        "path { 'M-1 0C0 3 0 -3 1 0', stroke = 'red', width = 0.2 }", "line { from = {-1, 0}, to = {1, 0} }",
        "curve { function(u) return 2 * u - 1, math.sin(9 * u) end, stroke = 'red', width = 0.1 }",
        "text { 'Word', size = 1 }", "text { ('%.4f'):format(i + t), size = 0.5 }",
        "text { 'Word', size = 1, along = arc {} }", "text { '🎉', size = 2 }",
        "circle { fill = radial { 'red', 'blue' } }", "circle { stroke = 'red', width = 0.2, trim = {0, 0.6} }",
        "circle { clip = heart {} }", "circle { hue = 90, fill = 'red' }", "circle { glow = 0.6 }",
        "circle { glow = 0.1 }"}) {
    all.emplace_back(fmt::format("200 x {}", node), crowdOf(node));
  }
  for (const char* thing :
       {"sphere {}", "box { size = 1.5 }", "cylinder {}", "cone {}", "torus {}", "disc {}", "heart { depth = 0.4 }",
        "heart { rounded = true }", "text { 'Word', size = 1, depth = 0.3 }",
        "blob { sphere { radius = 0.7 }, sphere { radius = 0.5, at = {1, 0, 0} } }",
        "difference { box { size = 1.6 }, sphere {} }", "sphere { material = { reflect = 0.8 } }",
        "sphere { material = { reflect = 0.8, blur = 0.2 } }", "sphere { material = { transmit = 0.9, ior = 1.5 } }",
        "sphere { material = { model = 'cook-torrance' } }"}) {
    all.emplace_back(thing, stageOf(thing));
  }
  for (const char* light : {"spot { at = {-3, 6, 4} }", "sun { direction = {1, -2, -1} }",
                            "light { at = {-3, 6, 4}, radius = 1 }", "fog { distance = 9 }, sun {}"}) {
    all.emplace_back(light, stageOf("sphere {}", light));
  }
  for (const char* lens : {"projection = 'parallel'", "projection = 'fisheye'", "bulge = { strength = 1 }"}) {
    all.emplace_back(lens, stageOf("sphere {}", "sun {}", lens));
  }
  for (const char* floor : {"checker { 'white', 'navy' }", "tiles { 'white', 'navy' }", "marble { 'white', 'navy' }",
                            "{ bump = stone { size = 0.3 } }", "drawing { heart { fill = 'red' } }"}) {
    all.emplace_back(fmt::format("floor of {}", floor), stageOf("sphere {}", "sun {}", "", floor));
  }
  for (const BuiltinScene& scene : builtinScenes()) all.emplace_back(fmt::format("scene {}", scene.name), scene.source);
  return all;
}

/// Prints the milliseconds that `time(size)` gives in each column's conditions.
void printRow(std::string_view name, const std::function<Seconds(Size)>& time) {
  const auto measure = [&](Size size, int threads, Simd simd) {
    limitSimd(simd);
    double milliseconds = 0;
    withThreads(threads, [&] { milliseconds = 1000 * time(size).count(); });
    return milliseconds;
  };
  const double hd = measure({1920, 1080}, 1, Simd::best);
  fmt::print("{:52.52} {:8.3f} {:8.2f} {:8.2f} {:9.2f}x {:6.2f}x\n", name, measure({128, 128}, 1, Simd::best), hd,
             measure({3840, 2160}, 1, Simd::best), hd / measure({1920, 1080}, 2, Simd::best),
             measure({1920, 1080}, 1, Simd::avx2) / hd);
  std::fflush(stdout);
}

Seconds timeScene(std::string_view source, Size size) {
  const Animation animation = sceneFromSource(source, "breadth", {.size = size});
  const Seconds once = timeFrames(animation, 1);  // It also fills the caches of fonts and meshes.
  return timeFrames(animation, std::clamp(int(Seconds(0.4) / once), 1, 100));
}

Seconds timeExport(std::string_view file, Size size) {
  constexpr int frames = 10;
  const test::ScratchFolder folder;
  const Animation animation = sceneFromSource(crowdOf("heart { fill = hsv(i, 0.7, 1) }"), "breadth", {.size = size});
  const auto start = std::chrono::steady_clock::now();
  save(animation, folder / file, {.fps = frames});
  return (std::chrono::steady_clock::now() - start) / frames;
}

}  // namespace

int main(int count, char** arguments) try {
  const std::string_view wanted = count > 1 ? arguments[1] : "";
  fmt::print("{:52} {:>8} {:>8} {:>8} {:>10} {:>7}\n",
             fmt::format("ms a frame by the clock, one thread, {}", simdName()), "128x128", "1080p", "4K", "2 threads",
             "AVX2");
  for (const auto& row : sources()) {
    if (row.first.find(wanted) != std::string::npos)
      printRow(row.first, [&](Size size) { return timeScene(row.second, size); });
  }
  for (const std::string_view file : {"a.gif", "%d.png", "a.apng", "a.webp", "a.mp4", "a.webm"}) {
    const std::string name = fmt::format("export {}", file);
    if (name.find(wanted) != std::string::npos) printRow(name, [&](Size size) { return timeExport(file, size); });
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
