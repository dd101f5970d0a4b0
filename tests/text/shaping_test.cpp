#include <doctest/doctest.h>
#include <heartloop/draw/renderer.h>
#include <heartloop/draw/shapes.h>
#include <heartloop/formats/picture_file.h>

#include <heartloop/text/text.h>

#include "draw/curves.h"
#include "support/pixels.h"
#include "support/process.h"
#include "support/scenes.h"

using namespace heartloop;
using namespace heartloop::test;

namespace {

Framebuffer pictureOf(const Lettering& lettering) {
  Canvas canvas({400, 400});
  lettering.draw(canvas, colors::white);
  return render(canvas);
}

/// How many separate patches of solid ink there are.
int patchesIn(Framebuffer picture) {
  int patches = 0;
  for (int start = 0; start < picture.size().area(); ++start) {
    std::vector<glm::ivec2> pending{{start % picture.width(), start / picture.width()}};
    int area = 0;
    while (!pending.empty()) {
      const glm::ivec2 at = pending.back();
      pending.pop_back();
      if (!picture.bounds().contains(at.x, at.y) || picture.row(at.y)[at.x] >> 24 < 250) continue;
      picture.row(at.y)[at.x] = 0;
      ++area;
      pending.insert(pending.end(), {{at.x + 1, at.y}, {at.x - 1, at.y}, {at.x, at.y + 1}, {at.x, at.y - 1}});
    }
    patches += int(area > 3);
  }
  return patches;
}

std::string installedFile(const std::string& family) { return run({"fc-match", "-f", "%{file}", family}).out; }

}  // namespace

TEST_CASE("an accent gives the same picture whether or not it is a character of its own") {
  const Typesetter typesetter;
  const TextStyle style{.size = 0.5F, .along = arcPath(0.4F, 180, 0)};
  CHECK(pictureOf(typesetter.layOut("cafe\u0301", style)) == pictureOf(typesetter.layOut("café", style)));
  CHECK(pictureOf(typesetter.layOut("cafe", style)) != pictureOf(typesetter.layOut("café", style)));
}

TEST_CASE("Arabic on an arc is joined, and it and Hebrew run from right to left") {
  const Typesetter typesetter;
  TextStyle style{.size = 0.4F, .along = arcPath(0.4F, 200, -20)};
  CHECK(patchesIn(pictureOf(typesetter.layOut("سلسلس", style))) == 1);
  CHECK(patchesIn(pictureOf(typesetter.layOut("س ل س", style))) == 3);
  style.reveal = 0.25F;
  for (const std::string_view word : {"سلسل", "שלום"}) CHECK(typesetter.layOut(word, style).bounds().min.x > 0);
  CHECK(typesetter.layOut("LOVE", style).bounds().max.x < 0);
}

TEST_CASE("in a line of two directions, the first letter decides which way the words run") {
  const Typesetter typesetter;
  const auto shapesIn = [&](std::initializer_list<std::string_view> pieces) {
    std::vector<std::uint64_t> shapes;
    for (const std::string_view piece : pieces) {
      for (const Path& glyph : typesetter.layOut(piece, {}).glyphs) shapes.push_back(glyph.curves()->fingerprint);
    }
    return shapes;
  };
  CHECK(shapesIn({"ab \u05d0\u05d1 12 cd"}) == shapesIn({"ab", "12", "\u05d1", "\u05d0", "cd"}));
  CHECK(shapesIn({"\u05d0\u05d1 ab 12 \u05d2("}) == shapesIn({")", "\u05d2", "ab", "12", "\u05d1", "\u05d0"}));
}

TEST_CASE("emoji are in colour, Chinese comes from an installed font, and a missing character is named once") {
  std::vector<std::string> warnings;
  const Typesetter typesetter({}, [&](std::string_view line) { warnings.emplace_back(line); });
  const Lettering greeting = typesetter.layOut("I ❤️ U 🎉", {.size = 0.4F});
  CHECK(greeting.glyphs.size() == 2);
  REQUIRE(greeting.emoji.size() == 2);
  const Vec2 heart = Canvas({400, 400}).toPixels()(greeting.emoji[0].placement.origin);
  const Color middle = toColor(pictureOf(greeting).row(int(heart.y))[int(heart.x)]);
  CHECK((middle.r > 0.8 && middle.g < 0.4 && middle.b < 0.4 && middle.a == 1));

  for (const std::string_view sequence : {"👩‍🚀", "👍🏽", "🇧🇷", "1️⃣"})
    CHECK(typesetter.layOut(sequence, {}).emoji.size() == 1);
  CHECK(typesetter.layOut("♥ 1 #", {}).emoji.empty());
  CHECK(patchesIn(pictureOf(typesetter.layOut("一二三", {.size = 0.5F}))) == 6);
  CHECK(warnings.empty());

  for (const std::string_view text : {"a\U0010fff0", "\U0010fff0b"}) std::ignore = typesetter.layOut(text, {});
  CHECK(warnings == std::vector<std::string>{"no installed font has '\U0010fff0' (U+10FFF0)"});
}

TEST_CASE("invalid UTF-8 is an error that gives the byte") {
  const Typesetter typesetter;
  for (const std::string_view text :
       {"a\xff", "a\xc3", "a\xc0\x80", "a\xed\xa0\x80", "a\xf4\x90\x80\x80", "a\xe9t\xe9"}) {
    CHECK(errorFrom([&] {
            std::ignore = typesetter.layOut(text, {});
          }).starts_with("the text is not valid UTF-8: byte 2"));
  }
}

TEST_CASE("plain Latin text never starts fontconfig") {
  const ScratchFolder folder;
  const auto startsIt = [&](const std::string& text) {
    // With this setting, it lists the files of its configuration.
    return !run({"env", "FC_DEBUG=1024", program(), "--text", text, "--size", "32x32", "-o", folder / "a.png"})
                .out.empty();
  };
  CHECK(!startsIt("Déjà vu ♥"));
  CHECK(startsIt("爱"));
}

TEST_CASE("the heart's message stays inside a tall, thin picture, and may be empty") {
  const ScratchFolder folder;
  const auto heartWith = [&](const std::string& text) {
    REQUIRE(runHeartloop({"--text", text, "--size", "200x600", "--background", "transparent", "-o", folder / "a.png"})
                .status == 0);
    return loadPicture(folder / "a.png");
  };
  Framebuffer alone = heartWith("");
  const Framebuffer said = heartWith(std::string(60, 'W'));
  CHECK(shareDiffering(alone, said, 64) > 0.001);
  for (int y = 0; y < 600; ++y) CHECK((said.row(y)[0] == alone.row(y)[0] && said.row(y)[199] == alone.row(y)[199]));
  CHECK(shareDiffering(heartWith("A\nB\nC\nD").view({0, 0, 200, 200}), alone.view({0, 0, 200, 200}), 0) == 0);
  CHECK(runHeartloop({"--text", "\xff", "-o", folder / "b.png"}).said("UTF-8"));
}

TEST_CASE("a font is an OTF, TTF, TTC or variable file, or an installed name") {
  const Typesetter typesetter;
  const auto inFont = [&](const std::string& font) {
    return pictureOf(typesetter.layOut("Rag", {.size = 0.8F, .font = font}));
  };
  const ScratchFolder folder;
  CHECK(inFont(folder.write("My Font.OTF", readWholeFile("fonts/InterDisplay-Black.otf"))) == inFont(""));
  for (const std::string family : {"Noto Serif", "WenQuanYi Micro Hei"}) {
    CHECK(inFont(installedFile(family)) == inFont(family));
    CHECK(inFont(family) != inFont(""));
  }
  CHECK(inFont("WenQuanYi Micro Hei Mono") != inFont("WenQuanYi Micro Hei"));  // The second face in its file.
  CHECK(coveredArea(inFont("noto serif bold")) > 1.2 * coveredArea(inFont("Noto Serif")));
  const std::string inter = run({"fc-list", "Inter Variable"}).out.empty() ? "Inter" : "Inter Variable";  // Since 4.0.
  CHECK(coveredArea(inFont(installedFile(inter + ":variable"))) > 0);
  CHECK(coveredArea(inFont(inter + " Black")) > 2 * coveredArea(inFont(inter + " Thin")));
  CHECK(pictureOf(Typesetter("Noto Serif").layOut("Rag", {.size = 0.8F})) == inFont("Noto Serif"));
}

TEST_CASE("a font that is absent, cut off or no font is an error that names it") {
  const auto refusal = [](const std::string& font) { return errorFrom([&] { const Typesetter typesetter(font); }); };
  CHECK(refusal("Noto Serf") == "no font called 'Noto Serf' is installed; did you mean 'Noto Serif'?");
  CHECK(refusal("absent.ttf") == "cannot read the font absent.ttf: No such file or directory");
  const ScratchFolder folder;
  CHECK(refusal(folder.write("words.ttf", "Not a font")).ends_with("words.ttf is not a font, or is damaged"));
  for (const std::string& file : {std::string("fonts/InterDisplay-Black.otf"), installedFile("Noto Serif")}) {
    const std::string bytes = readWholeFile(file);
    for (const std::size_t length : {std::size_t{40}, bytes.size() / 2, bytes.size() - 8}) {
      CHECK(refusal(folder.write("cut.ttf", bytes.substr(0, length))).ends_with("cut.ttf is cut off"));
    }
  }
}
