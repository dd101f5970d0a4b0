/// The command line's options, as one list that gives the parser, --help, the man page and the completion.
#pragma once

#include <heartloop/core/parallel.h>
#include <heartloop/play/export.h>
#include <heartloop/play/play.h>
#include <heartloop/script/scene.h>

namespace heartloop {

/// All that the user asked for.
struct Request {
  std::string scene = "heart";
  SceneOptions sceneOptions;
  std::optional<std::filesystem::path> output;
  ExportOptions exportOptions;
  PlayOptions playOptions;
  std::optional<int> benchmarkFrames;
  std::optional<int> threads;
  std::optional<Seconds> timeLimit;
  Simd simd = Simd::best;
  bool quiet = false;

  /// Gives the text to print, where that is the whole job.
  std::function<std::string()> answer;
};

struct Option {
  std::string_view name;   ///< Such as "--size", or "-o,--output".
  std::string_view value;  ///< Such as "WxH", or "auto|none" for a choice. Empty for a flag.
  std::string_view help;

  /// Throws an Error that says what would be accepted. The option's name is put before it.
  void (*apply)(Request& request, std::string_view value);

  [[nodiscard]] std::string_view shortestName() const { return name.substr(0, name.find(',')); }
  [[nodiscard]] std::string_view longName() const { return name.substr(name.find("--")); }
};

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

[[nodiscard]] OptionGroup sceneOptionGroup();
[[nodiscard]] OptionGroup exportOptionGroup();
[[nodiscard]] OptionGroup windowOptionGroup();
[[nodiscard]] OptionGroup generalOptionGroup();

}  // namespace heartloop
