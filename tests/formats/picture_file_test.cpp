#include <heartloop/formats/picture_file.h>
#include <lcms2.h>

#include <glm/mat3x3.hpp>
#include <random>

#include "core/owned.h"
#include "support/exports.h"
#include "support/pixels.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

Framebuffer speckled(Size size, bool opaque) {
  std::mt19937 random(size.area());
  Framebuffer picture(size);
  for (int y = 0; y < size.height; ++y) {
    for (Pixel& pixel : picture.row(y)) {
      // Values that are close, and values that are far apart, take different branches of a PNG's filters.
      const Pixel rgb = random() & (y % 2 == 0 ? 0xffffff : 0x070707);
      pixel = toPixel(Color::hex(rgb).withAlpha(opaque ? 1 : float(random() % 256) / 255));
    }
  }
  return picture;
}

/// Has ImageMagick save `picture` again, and returns the new file's path.
std::string resaved(const Framebuffer& picture, Arguments how, const std::string& name, const ScratchFolder& folder) {
  savePng(picture, folder / "original.png");
  how.insert(how.begin(), {"convert", "original.png"});
  how.push_back(name);
  outputOf(how, folder.path());
  return folder / name.substr(name.find(':') + 1);
}

/// Saves the profile, and closes it.
std::string savedProfile(cmsHPROFILE made, const ScratchFolder& folder) {
  REQUIRE(cmsSaveProfileToFile(owned<cmsCloseProfile>(made).get(), (folder / "a.icc").c_str()));
  return folder / "a.icc";
}

constexpr cmsCIExyY d65{0.3127, 0.329, 1};

}  // namespace

TEST_CASE("a PNG gives back exactly the pixels that were saved, to ImageMagick too") {
  const ScratchFolder folder;
  for (const Size size : {Size{1, 1}, Size{3, 17}, Size{130, 67}}) {
    for (const bool opaque : {false, true}) {
      const Framebuffer picture = speckled(size, opaque);
      savePng(picture, folder / "a.png");
      CHECK(loadPicture(folder / "a.png") == picture);
      CHECK(framesByImageMagick(folder / "a.png", size).at(0) == picture);
    }
  }
}

TEST_CASE("PNGs with each kind of filter are read exactly") {
  const ScratchFolder folder;
  for (const auto* filter : {"91", "92", "93", "94", "95"}) {
    for (const Size size : {Size{2, 3}, Size{37, 21}}) {
      for (const bool opaque : {false, true}) {
        CAPTURE(filter);
        const Framebuffer picture = speckled(size, opaque);
        const std::string choice = std::string("png:compression-filter=") + filter[1];
        CHECK(loadPicture(resaved(picture, {"-define", choice}, opaque ? "PNG24:a.png" : "PNG32:a.png", folder)) ==
              picture);
      }
    }
  }
}

TEST_CASE("pictures are read as people save them") {
  struct Kind {
    std::string name;
    Arguments how;
    int tolerance = 1;
  };
  const Kind kinds[] = {
      {"PNG48:deep.PNG", {}},
      {"PNG64:deep alpha.png", {"-alpha", "set", "-channel", "A", "-fx", "i/w"}},
      {"grey.png", {"-colorspace", "Gray"}},
      {"deep grey.png", {"-colorspace", "Gray", "-define", "png:bit-depth=16"}},
      {"grey alpha.png", {"-colorspace", "Gray", "-alpha", "set", "-channel", "A", "-fx", "i/w"}},
      {"one bit.png", {"-monochrome"}},
      {"PNG8:palette.png", {"-alpha", "set", "-channel", "A", "-fx", "i>9"}},
      {"PNG24:colour key.png", {"-fill", "red", "-draw", "rectangle 0,0 9,9", "-transparent", "red"}},
      {"interlaced.png", {"-interlace", "PNG"}},
      {"plain.JPG", {"-quality", "80"}, 3},
      {"progressive.jpeg", {"-interlace", "JPEG"}, 3},
      {"grey.jpg", {"-colorspace", "Gray"}, 3},
      {"print.jpg", {"-colorspace", "CMYK"}, 3},
      {"JPEG:misnamed.png", {}, 3},
  };
  const ScratchFolder folder;
  const Size size{45, 30};
  const Framebuffer picture = renderFrame(swirl(size), 0, size);
  for (const Kind& kind : kinds) {
    CAPTURE(kind.name);
    const std::string file = resaved(picture, kind.how, kind.name, folder);
    CHECK(shareDiffering(loadPicture(file), framesByImageMagick(file, size).at(0), kind.tolerance) == 0);
  }
}

TEST_CASE("a photo is turned as its camera says") {
  using namespace std::string_literals;
  const ScratchFolder folder;
  const std::string jpeg = readWholeFile(resaved(speckled({70, 9}, true), {}, "a.jpg", folder));
  for (char orientation = 1; orientation <= 8; ++orientation) {
    CAPTURE(int(orientation));
    const std::string tiff = orientation % 2 == 0 ? "II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0"s + orientation + '\0'
                                                  : "MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0"s + orientation;
    const std::string file =
        folder.write("b.jpg", "\xff\xd8\xff\xe1\0\42Exif\0\0"s + tiff + std::string(6, '\0') + jpeg.substr(2));
    const Size upright = orientation >= 5 ? Size{9, 70} : Size{70, 9};
    const Framebuffer picture = loadPicture(file);
    REQUIRE(picture.size() == upright);
    CHECK(shareDiffering(picture, framesByImageMagick(file, upright).at(0), 3) == 0);
  }
}

TEST_CASE("a picture with a colour profile comes out in sRGB, with its alpha") {
  const ScratchFolder folder;
  const auto curve = owned<cmsFreeToneCurve>(cmsBuildGamma(nullptr, 1.8));
  const auto loaded = [&](Color color, const Arguments& how, const std::string& name) {
    Framebuffer picture({8, 8});
    picture.clear(color);
    return loadPicture(resaved(picture, how, name, folder)).row(4)[4];
  };

  const cmsCIExyYTRIPLE p3{{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}};
  const std::array curves{curve.get(), curve.get(), curve.get()};
  const std::string profile = savedProfile(cmsCreateRGBProfile(&d65, &p3, curves.data()), folder);
  const glm::mat3 p3ToSrgb({1.2249, -0.0421, -0.0196}, {-0.2249, 1.0421, -0.0786}, {0, 0, 1.0983});
  const glm::vec3 light = p3ToSrgb * glm::vec3(std::pow(0.8, 1.8), std::pow(0.4, 1.8), std::pow(0.6, 1.8));
  for (const auto& [name, alpha] :
       {std::pair{"a.jpg", 1.0F}, {"PNG24:a.png", 1.0F}, {"PNG32:a.png", 0.6F}, {"a.png", 1.0F}}) {
    const Color seen{toSrgb(light.r), toSrgb(light.g), toSrgb(light.b), alpha};
    CHECK(pixelDistance(loaded({0.8F, 0.4F, 0.6F, alpha}, {"-profile", profile}, name), toPixel(seen)) <= 2);
  }

  savedProfile(cmsCreateGrayProfile(&d65, curve.get()), folder);
  const float grey = toSrgb(std::pow(0.4F, 1.8F));
  for (const auto* name : {"a.jpg", "a.png"}) {
    CHECK(pixelDistance(loaded({0.4F, 0.4F, 0.4F}, {"-colorspace", "Gray", "-profile", profile}, name),
                        toPixel({grey, grey, grey})) <= 2);
  }
}

TEST_CASE("an sRGB profile, or a damaged one, changes no pixel") {
  const ScratchFolder folder;
  const Framebuffer picture = speckled({64, 64}, true);
  const Arguments tagged{"-profile", savedProfile(cmsCreate_sRGBProfile(), folder)};
  CHECK(loadPicture(resaved(picture, tagged, "PNG24:a.png", folder)) == picture);
  std::string jpeg = readWholeFile(resaved(picture, tagged, "a.jpg", folder));
  const Framebuffer whole = decodePicture(jpeg);
  CHECK(decodePicture(jpeg.replace(jpeg.find("acsp"), 4, "junk")) == whole);
}

TEST_CASE("stray bytes between a JPEG's segments do no harm") {
  const ScratchFolder folder;
  std::string jpeg = readWholeFile(resaved(speckled({16, 16}, true), {}, "a.jpg", folder));
  const Framebuffer clean = decodePicture(jpeg);
  CHECK(decodePicture(jpeg.insert(jpeg.find("\xff\xdb"), "junk")) == clean);
  CHECK(mentions(errorFrom([&] { (void)decodePicture(jpeg.substr(0, jpeg.size() - 40)); }), "cut off"));
}

TEST_CASE("a cut-off, damaged or wrong picture gets an error that names it") {
  const ScratchFolder folder;
  const auto failure = [&](std::string_view bytes) {
    return errorFrom([&] { (void)loadPicture(folder.write("bad.png", bytes)); });
  };
  const Framebuffer picture = speckled({64, 64}, true);
  for (const std::string& whole : {encodePng(picture), readWholeFile(resaved(picture, {}, "a.jpg", folder)),
                                   readWholeFile(resaved(picture, {"-interlace", "JPEG"}, "a.jpg", folder))}) {
    for (const std::size_t kept : {std::size_t{20}, whole.size() / 2, whole.size() - 40}) {
      const std::string message = failure(whole.substr(0, kept));
      CHECK_MESSAGE((mentions(message, "bad.png") && mentions(message, "cut off")), message);
    }
  }
  std::string damaged = encodePng(picture);
  damaged[damaged.size() / 2] ^= 1;
  CHECK(mentions(failure(damaged), "bad.png: the PNG is damaged"));
  CHECK(mentions(failure(""), "bad.png: it is empty"));
  CHECK(mentions(failure("<html>404</html>"), "bad.png: it is not a PNG or JPEG"));
}

TEST_CASE("a picture past the limit of size is refused from its header") {
  const ScratchFolder folder;
  std::string jpeg = readWholeFile(resaved(speckled({8, 8}, true), {}, "a.jpg", folder));
  jpeg.replace(jpeg.find("\xff\xc0") + 5, 4, "\xea\x60\xea\x60");
  CHECK(mentions(errorFrom([&] { (void)decodePicture(jpeg); }), "60000x60000"));
}
