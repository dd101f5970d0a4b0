/// The ray tracer beside POV-Ray, on the same Lua scenes. Our time is the whole frame, and POV-Ray's its tracing alone.
/// Arguments pick scenes by name.
#include <fmt/core.h>
#include <fmt/os.h>
#include <heartloop/core/parallel.h>
#include <heartloop/script/scene.h>

#include <chrono>

#include "support/pixels.h"
#include "support/povray.h"
#include "timing.h"
#include "trace/film.h"

using namespace heartloop;
using namespace heartloop::bench;

namespace {

constexpr Size screen{1280, 720};
constexpr int rounds = 3;

struct Workload {
  std::string_view name;
  int goal;
  int goalWithAvx2;
};

constexpr std::array workloads{Workload{"spheres", 25, 14},   Workload{"sphereflake", 8, 6}, Workload{"mesh", 18, 13},
                               Workload{"primitives", 10, 7}, Workload{"csg", 10, 7},        Workload{"glass", 10, 7},
                               Workload{"solids", 10, 7},     Workload{"lights", 10, 7}};

/// A trefoil knot of 2 × `along` × `around` smooth triangles.
void writeKnot(const std::string& file, int along, int around) {
  const auto spine = [](double u) {
    return 0.6 * glm::dvec3((2 + std::cos(3 * u)) * std::cos(2 * u), std::sin(3 * u),
                            (2 + std::cos(3 * u)) * std::sin(2 * u));
  };
  auto out = fmt::output_file(file);
  for (int i = 0; i < along; ++i) {
    const double u = 2 * pi * i / along;
    const glm::dvec3 ahead = glm::normalize(spine(u + 1e-4) - spine(u));
    const glm::dvec3 side = glm::normalize(glm::cross(ahead, {0, 1, 0}));
    for (int j = 0; j < around; ++j) {
      const glm::dvec3 n =
          side * std::cos(2 * pi * j / around) + glm::cross(ahead, side) * std::sin(2 * pi * j / around);
      const glm::dvec3 p = spine(u) + 0.3 * n;
      out.print("v {:.6f} {:.6f} {:.6f}\nvn {:.4f} {:.4f} {:.4f}\n", p.x, p.y, p.z, n.x, n.y, n.z);
    }
  }
  const auto vertex = [&](int i, int j) { return i % along * around + j % around + 1; };
  for (int i = 0; i < along; ++i) {
    for (int j = 0; j < around; ++j) {
      out.print("f {0}//{0} {1}//{1} {2}//{2} {3}//{3}\n", vertex(i, j), vertex(i, j + 1), vertex(i + 1, j + 1),
                vertex(i + 1, j));
    }
  }
}

/// The processor time of a frame on one thread: the mean over a few moments of the loop, each at its best.
double frameSeconds(const Animation& animation, Size size) {
  constexpr int moments = 4;
  constexpr double secondsForEach = 0.15;
  double sum = 0;
  withThreads(1, [&] {
    for (int moment = 0; moment < moments; ++moment) {
      double best = std::numeric_limits<double>::infinity();
      for (double spent = 0; spent < secondsForEach;) {
        const double seconds = cpuSeconds([&] { (void)renderFrame(animation, double(moment) / moments, size); });
        best = std::min(best, seconds);
        spent += seconds;
      }
      sum += best;
    }
  });
  return sum / moments;
}

double wallSeconds(int threads, const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  withThreads(threads, work);
  return Seconds(std::chrono::steady_clock::now() - start).count();
}

void racePovRay(const Workload& workload) {
  const test::ScratchFolder folder;
  const std::string scene =
      folder.write("scene.lua", test::readWholeFile(fmt::format("bench/scenes/{}.lua", workload.name)));
  if (workload.name == "mesh") writeKnot(folder / "knot.obj", 1000, 100);
  const Animation plain = loadScene(scene, {.samples = 1});
  const Animation smooth = loadScene(scene);
  const Framebuffer picture = renderFrame(plain, 0, screen);

  double differing = 0;
  const double never = std::numeric_limits<double>::infinity();
  double peer = never, ours = never, withAvx2 = never, antialiased = never, oneThread = never, twoThreads = never;
  for (int round = 0; round < rounds; ++round) {
    const test::PovRayResult reference = test::PovRay(scene, screen).wait();
    differing = test::shareDiffering(picture, reference.picture, 3);
    if (differing > 0.01)
      throw Error(fmt::format("{}: {:.1f}% of pixels differ from POV-Ray's", workload.name, 100 * differing));
    peer = std::min(peer, reference.traceSeconds);
    ours = std::min(ours, frameSeconds(plain, screen));
    antialiased = std::min(antialiased, frameSeconds(smooth, screen));
    const auto draw = [&] { (void)renderFrame(smooth, 0, screen); };
    oneThread = std::min(oneThread, wallSeconds(1, draw));
    twoThreads = std::min(twoThreads, wallSeconds(2, draw));
    limitSimd(Simd::avx2);
    withAvx2 = std::min(withAvx2, frameSeconds(plain, screen));
    limitSimd(Simd::best);
  }
  fmt::print("  {:12} {:6.3f}% {:6.0f} ms {:6.1f} ms {:5.1f}x ({:2}) {:5.1f}x ({:2}) {:9.2f}x {:8.2f}x\n",
             workload.name, 100 * differing, 1000 * peer, 1000 * ours, peer / ours, workload.goal, peer / withAvx2,
             workload.goalWithAvx2, antialiased / ours, oneThread / twoThreads);
}

/// The spheres of scenes/sphereflake.lua.
void growFlake(Vec3 center, float radius, int level, std::vector<world::Node>& nodes) {
  nodes.push_back({world::Sphere{radius}, world::Affine::translation(center)});
  for (int i = 0; i < 9 && level > 0; ++i) {
    const double around = (i < 6 ? i * pi / 3 : i * 2 * pi / 3 + pi / 6) + level;
    const double up = i < 6 ? 0 : 1;
    const Vec3 way(std::cos(up) * std::cos(around), std::sin(up), std::cos(up) * std::sin(around));
    growFlake(center + way * radius * 4.0F / 3.0F, radius / 3, level - 1, nodes);
  }
}

void raceWithoutHierarchy(float reflect) {
  world::World flake{.bounces = 3, .samples = 1};
  flake.nodes = {{world::Camera{{2.4, 4.2, 4.4}, {0, 1.1, 0}}},
                 {world::Light{.at{-6, 9, 5}}},
                 {world::Light{.at{7, 6, 3}}},
                 {world::Plane{}}};
  world::Group spheres;
  growFlake({0, 1, 0}, 1, 4, spheres.children);
  flake.nodes.push_back(
      {spheres, {}, std::make_shared<world::Material>(world::Material{.specular = 0.6, .reflect = reflect})});
  Framebuffer frame(screen);
  const auto draw = [&](bool searchable) {
    const world::Stage stage(flake);
    withThreads(1, [&] { world::traceInto(frame, world::Scenery(stage, searchable)); });
  };
  const Race best = race(
      1, [&] { draw(true); }, [&] { draw(false); });
  fmt::print("  7,381 {} spheres: {:.0f} ms with the hierarchy, {:.0f}x as fast as testing each (goal 100)\n",
             reflect > 0 ? "mirroring" : "matte", 1000 * best.ours, best.ratio());
}

void timeBuiltin(const BuiltinScene& scene) {
  const Animation animation = sceneFromSource(scene.source, scene.name);
  double best = frameSeconds(animation, {640, 480});
  for (int round = 0; round < rounds; ++round) best = std::min(best, frameSeconds(animation, {640, 480}));
  fmt::print("  {} at 640x480: {:.1f} ms of one thread a frame (30 a second on two cores is 66)\n", scene.name,
             1000 * best);
}

void timeMillionTriangles() {
  const test::ScratchFolder folder;
  writeKnot(folder / "knot.obj", 2500, 200);
  folder.write("scene.lua", test::readWholeFile("bench/scenes/mesh.lua"));
  const std::string program = std::filesystem::canonical("/proc/self/exe").parent_path().parent_path() / "heartloop";
  const test::Outcome outcome = test::run({program, "scene.lua", "-o", "first.png"}, folder.path());
  if (outcome.status != 0) throw Error(outcome.err);
  fmt::print("  a million triangles, from OBJ to PNG: {:.2f} s of CPU and {} MB (goals 3 and 400)\n",
             outcome.cpuSeconds, outcome.peakKilobytes / 1000);
}

}  // namespace

int main(int count, char** arguments) try {
  const auto wanted = [&](std::string_view name) {
    return count == 1 || std::find(arguments + 1, arguments + count, name) != arguments + count;
  };
  fmt::print("Ray tracing at {}x{}, one thread, {}, with goals in brackets\n", screen.width, screen.height, simdName());
  // A child's peak memory starts from its parent's, so this comes first.
  if (wanted("million")) timeMillionTriangles();
  fmt::print("  {:12} {:>7} {:>9} {:>9} {:>11} {:>11} {:>10} {:>9}\n", "scene", "differ", "POV-Ray", "heartloop",
             "ratio", "AVX2", "smooth (2)", "2 threads");
  for (const Workload& workload : workloads) {
    if (wanted(workload.name)) racePovRay(workload);
  }
  for (const float reflect : {0.0F, 0.3F}) {
    if (wanted("hierarchy")) raceWithoutHierarchy(reflect);
  }
  for (const BuiltinScene& scene : builtinScenes()) {
    if ((scene.name == "hearts" || scene.name == "creature") && wanted(scene.name)) timeBuiltin(scene);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
