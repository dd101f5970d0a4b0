/// SVG path data, and all that is then done with the path.
#include <heartloop/core/error.h>
#include <heartloop/draw/renderer.h>
#include <heartloop/draw/ruler.h>
#include <heartloop/draw/shapes.h>

using namespace heartloop;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  const Path path = svgPath({data, std::min<std::size_t>(size, 200)});
  Canvas canvas({40, 40});
  canvas.fill(path, colors::red);
  canvas.group({.clip = path, .glow = 0.3F},
               [&] { canvas.stroke(Ruler(path).trimmed(0.7, 1.4), colors::white, 0.2F); });
  std::ignore = render(canvas);
  return 0;
} catch (const Error&) {
  return 0;
}
