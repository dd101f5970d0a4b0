/// Lua's string patterns. An input is a pattern, a line break and a text.
#include <heartloop/script/scene.h>

using namespace heartloop;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  constexpr std::string_view source = R"lua(
    local pattern, text = param("input", ""):match("^(.-)\n(.*)$")
    if pattern then
      pcall(string.find, text, pattern, -5)
      pcall(string.gsub, text, pattern, text)
      pcall(function() for _ in text:gmatch(pattern) do end end)
    end
    return scene {})lua";
  const std::string input(data, std::min<std::size_t>(size, 28));  // Longer ones mostly meet the time limit.
  std::ignore = sceneFromSource(source, "fuzz", {.parameters = {{"input", input}}});
  return 0;
} catch (const Error&) {
  return 0;
}
