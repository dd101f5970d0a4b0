#include <heartloop/formats/byte_count.h>
#include <heartloop/formats/file.h>
#include <heartloop/formats/frame_pattern.h>
#include <heartloop/formats/output_file.h>
#include <sys/stat.h>

#include "support/exports.h"

using namespace heartloop;
using namespace heartloop::test;

TEST_CASE("only a regular file within its limit is read") {
  const ScratchFolder folder;
  const auto failure = [&](std::string_view name) { return errorFrom([&] { (void)readFile(folder / name, 4); }); };
  CHECK(readFile(folder.write("four", "a\r\nb"), 4) == "a\r\nb");
  folder.write("five", "abcde");
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  CHECK(mentions(failure("five"), "five: it is larger than the limit of 4 bytes"));
  CHECK(mentions(failure("pipe"), "pipe: it is not a regular file"));
  CHECK(mentions(failure("."), "it is a folder"));
  CHECK(mentions(failure("absent"), "absent: No such file"));
}

TEST_CASE("sizes in bytes are decimal, however they are typed") {
  for (const auto* text : {"256000", "256k", "256K", "256 kB", "0.256MB", "250KiB", " 256000b "})
    CHECK(parseBytes(text) == 256'000);
  CHECK(parseBytes("1.5MB") == 1'500'000);
  for (const auto* text : {"", "k", "0", "-1k", "nan", "inf", "1,5MB", "12 parsecs", "1e99"}) {
    CHECK_THROWS_AS((void)parseBytes(text), Error);
  }
  CHECK(describeBytes(999) == "999 bytes");
  CHECK(describeBytes(127'440) == "127.4 kB");
  CHECK(describeBytes(999'990) == "1 MB");
}

TEST_CASE("an output file appears whole or not at all") {
  const ScratchFolder folder;
  const std::string name = folder.write("a", "old");
  std::filesystem::permissions(name, std::filesystem::perms(0640));
  {
    OutputFile abandoned(name);
    abandoned.write("new");
    abandoned.close();
  }
  CHECK(readWholeFile(name) == "old");
  CHECK(folder.names() == Arguments{"a"});

  std::filesystem::create_symlink("a", folder / "link");
  OutputFile file(folder / "link");
  file.write("new");
  file.commit();
  CHECK(readWholeFile(name) == "new");
  CHECK(std::filesystem::status(name).permissions() == std::filesystem::perms(0640));
  CHECK(std::filesystem::is_symlink(folder / "link"));
  CHECK(folder.names() == Arguments{"a", "link"});
}

TEST_CASE("an output file never replaces a folder or a pipe") {
  const ScratchFolder folder;
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  CHECK(mentions(errorFrom([&] { OutputFile(folder / "pipe").commit(); }), "not a regular file"));
  CHECK(mentions(errorFrom([&] { OutputFile(folder.path()).commit(); }), "it is a folder"));
}

TEST_CASE("a frame pattern is a number's place in the file's own name") {
  const auto seventh = [](const char* name) {
    const std::optional<FramePattern> pattern = FramePattern::find(name);
    return pattern ? pattern->file(7).string() : "plain";
  };
  CHECK(seventh("a/f%04d.png") == "a/f0007.png");
  CHECK(seventh("%d.png") == "7.png");
  CHECK(seventh("50%s %n {}%3d.png") == "50%s %n {}007.png");
  for (const auto* name : {"a.png", "100%.png", "100%done.png", "my%20dog.png", "%d/a.png", "%", ""})
    CHECK(seventh(name) == "plain");

  const FramePattern pattern = FramePattern::find("f%02d.png").value_or(FramePattern());
  CHECK(pattern.numberOf("folder/f123.png") == 123);
  for (const auto* name : {"f.png", "f-1.png", "g01.png", "f01.png~", "f99999999999.png"})
    CHECK(!pattern.numberOf(name));
}

TEST_CASE("digits after a frame number's place are no part of the number") {
  CHECK(FramePattern::find("%04d2027.png")->numberOf("00422027.png") == 42);
}
