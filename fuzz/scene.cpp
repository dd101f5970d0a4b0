/// The reading of scene tables, and the drawing of whatever they describe.
///
/// Random bytes are seldom Lua, so most mutations here keep the syntax and change the meaning.
#include <heartloop/draw/renderer.h>
#include <heartloop/formats/file.h>
#include <heartloop/script/scene.h>

#include <random>
#include <regex>

using namespace heartloop;

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

namespace {

constexpr const char* oddValues[] = {
    "0",    "-1",    "1e-30",   "1e30",        "1e300",    "1e6",     "0/0",           "1/0",
    "true", "false", "''",      "'red'",       "{}",       "{0,0}",   "{0,0,0}",       "{1e9,-1e9}",
    "0.5",  "2^31",  "{{0,0}}", "{1,1e-20,1}", "sphere{}", "heart{}", "text{'a\\nb'}", "function(u) return u,1/u end",
};

/// Every name that the scene reader knows is a string in its source.
std::vector<std::string> vocabulary() {
  std::vector<std::string> words;
  const std::regex quoted("\"([a-z_]+)\"");
  for (const char* folder : {"src/script", "src/world/shapes", "src/world/textures"}) {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      const std::string source = readFile(file, 1 << 20);
      for (std::sregex_iterator match(source.begin(), source.end(), quoted), end; match != end; ++match) {
        words.push_back(match->str(1));
      }
    }
  }
  return words;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
  static const std::vector<std::string> words = vocabulary();
  std::minstd_rand random(seed);
  const auto pick = [&](const auto& choices) { return std::string(choices[random() % std::size(choices)]); };
  // Small scenes are tried far faster than the built-in ones, so start afresh now and then.
  constexpr const char* bareScenes[] = {"return scene{}", "return scene{world{}}",
                                        "return scene{world{sphere{material={}}}}"};
  std::string source = random() % 4 == 0 ? pick(bareScenes) : std::string(data, size);
  const int kind = int(random() % 8);
  const std::size_t at = source.find_first_of(kind < 3 ? "0123456789" : "{", random() % (source.size() + 1));
  if (kind == 7 || at == std::string::npos) return LLVMFuzzerMutate(data, size, room);

  if (kind < 3) {
    source.replace(at, source.find_first_not_of("0123456789.", at) - at, pick(oddValues));
  } else if (kind < 6) {
    source.insert(at + 1, pick(words) + "=" + (kind == 5 ? "'" + pick(words) + "'" : pick(oddValues)) + ",");
  } else {
    source.insert(at + 1, pick(words) + "{" + (random() % 2 == 0 ? pick(oddValues) : "") + "},");
  }
  return source.copy(data, room);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  constexpr Size small{24, 16};
  std::ignore = renderFrame(sceneFromSource({data, size}, "fuzz", {.size = small}), 0.3, small);
  return 0;
} catch (const Error&) {
  return 0;
}
