/// What the project reads by itself in users' files: the lines and faces of an OBJ, and a photo's EXIF block.
#include <heartloop/core/descriptor.h>
#include <heartloop/formats/obj.h>
#include <sys/mman.h>

#include <cstdlib>

#include "formats/decoders.h"

using namespace heartloop;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  if (turnedUpright(Framebuffer({3, 2}), {data, size}).size().area() != 6) std::abort();

  // With vertices to hand, random faces soon mean something.
  const Descriptor file(memfd_create("fuzz.obj", 0));
  std::string text = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 1 .5 0\nv 0 2 1\nv 0 0 0\nvt 0 1\nvn 0 0 1\nf 1/1/1 2 3";
  if (!file.write(text.append(data, size))) std::abort();
  const Mesh mesh = smoothed(loadObj("/proc/self/fd/" + std::to_string(file.number())).mesh, 40);
  for (const Vec3 normal : mesh.normals) {
    if (!std::isfinite(normal.x + normal.y + normal.z)) std::abort();
  }
  return 0;
} catch (const Error&) {
  return 0;
}
