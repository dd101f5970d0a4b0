#include <heartloop/formats/picture_file.h>

#include <utility>

#include "support/exports.h"
#include "support/fidelity.h"
#include "support/pixels.h"

using namespace heartloop;
using namespace heartloop::test;

TEST_CASE("a JPEG shows its moment, and a higher quality is larger and closer") {
  const ScratchFolder folder;
  const Animation clip = swirl({75, 41});
  double lastDecibels = 25;
  std::size_t lastBytes = 0;
  for (const int quality : {5, 72, 100}) {
    save(clip, folder / "a.JPEG", {.at = 0.3, .quality = quality});
    Fidelity fidelity;
    fidelity.add(framesByFfmpeg(folder / "a.JPEG", clip.size).at(0), renderFrame(clip, 0.3, clip.size));
    const std::size_t bytes = readWholeFile(folder / "a.JPEG").size();
    CHECK(fidelity.plain() > std::exchange(lastDecibels, fidelity.plain()));
    CHECK(bytes > std::exchange(lastBytes, bytes));
  }
  CHECK(lastDecibels > 48);
}

TEST_CASE("a JPEG lies on its matte, or on black") {
  const Animation veil =
      painted({16, 16}, [](float x, float, float) { return colors::red.withAlpha(x < 8 ? 0.5F : 0); });
  const Framebuffer onBlack = decodePicture(exported(veil, "a.jpg").bytes);
  CHECK(pixelDistance(onBlack.row(8)[4], 0xff800000) <= 2);
  CHECK(pixelDistance(onBlack.row(8)[12], 0xff000000) <= 2);
  const Framebuffer onBlue = decodePicture(exported(veil, "a.jpg", {.matte = Color{0, 0, 1}}).bytes);
  CHECK(pixelDistance(onBlue.row(8)[4], 0xff80007f) <= 2);
  CHECK(pixelDistance(onBlue.row(8)[12], 0xff0000ff) <= 2);
}

TEST_CASE("JPEGs can be numbered, or fitted to a limit") {
  const ScratchFolder folder;
  const Animation clip = swirl({96, 96});
  save(clip, folder / "%02d.jpg", {.fps = 2});
  REQUIRE(folder.names() == Arguments{"00.jpg", "01.jpg"});
  CHECK((readWholeFile(folder / "01.jpg") == exported(clip, "a.jpg", {.at = 0.5}).bytes));

  const std::size_t bytes = exported(clip, "a.jpg", {.maxBytes = 3000}).bytes.size();
  CHECK(bytes <= 3000);
  CHECK(bytes >= 3000 * 0.85);
}
