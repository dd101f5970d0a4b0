#include <doctest/doctest.h>
#include <heartloop/formats/picture_file.h>

#include "support/process.h"

using namespace heartloop::test;

// A sanitised library links only into a sanitised program.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

TEST_CASE("an example outside the checkout builds against the installed library with pkg-config alone") {
  const ScratchFolder folder;
  const std::string build = std::filesystem::relative(program()).parent_path();
  const Outcome installed = run(
      {"env", "-u", "MAKEFLAGS", "make", "--old-file=all", "install", "BUILD=" + build, "PREFIX=" + folder / "usr"});
  REQUIRE_MESSAGE(installed.status == 0, installed.err);

  const char* commands = R"(
    export PKG_CONFIG_PATH=$PWD/usr/lib/pkgconfig
    g++ usr/share/doc/heartloop/examples/first.cpp $(pkg-config --cflags --libs heartloop) -o first &&
    ./first first.png && usr/bin/heartloop card --size 64x64 -o card.gif)";
  const Outcome used = run({"sh", "-c", commands}, folder.path());
  REQUIRE_MESSAGE(used.status == 0, used.err);
  CHECK(heartloop::loadPicture(folder / "first.png").row(240)[320] == 0xffff0000);
}

#endif
