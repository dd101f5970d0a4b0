#include "app/command_line.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace heartloop {
namespace {

/// Mends the two spellings that CLI11 would misread: XScreenSaver's single dashes, and `--text=` with nothing after.
std::vector<std::string> inCli11Form(const std::vector<std::string>& arguments, const CLI::App& parser) {
  std::vector<std::string> mended;
  for (const std::string& argument : arguments) {
    const CLI::Option* before = mended.empty() ? nullptr : parser.get_option_no_throw(mended.back());
    const bool isValue = before != nullptr && before->nonpositional() && before->get_items_expected_min() > 0;
    if (!isValue && (argument == "-root" || argument == "-window-id")) {
      mended.push_back("-" + argument);
    } else if (!isValue && argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      mended.insert(mended.end(), {argument.substr(0, argument.size() - 1), ""});
    } else {
      mended.push_back(argument);
    }
  }
  std::ranges::reverse(mended);
  return mended;
}

[[noreturn]] void refuseExtra(std::string_view extra, std::span<const std::string_view> names) {
  if (!extra.starts_with('-')) {
    throw UsageError(
        fmt::format("'{}' would be a second scene; put quotes round a value that has spaces, and name numbered "
                    "pictures like frames/%04d.png",
                    extra));
  }
  extra = extra.substr(0, extra.find('='));
  throw UsageError(fmt::format("there is no option {}; did you mean {}?", extra, nearestName(extra, names)));
}

}  // namespace

std::vector<OptionGroup> optionGroups() {
  return {sceneOptionGroup(), exportOptionGroup(), windowOptionGroup(), generalOptionGroup()};
}

Request parseCommandLine(std::vector<std::string> arguments) {
  Request request;
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  parser.add_option("SCENE", request.scene);

  std::vector<std::string_view> names;
  for (const OptionGroup& group : optionGroups()) {
    for (const Option& option : group.options) {
      const auto apply = [&request, option](const std::string& value) {
        try {
          option.apply(request, value);
        } catch (const Error& error) {
          throw UsageError(fmt::format("{}: {}", option.shortestName(), error.what()));
        }
      };
      names.push_back(option.longName());
      const std::string name(option.name);
      if (option.value.empty()) {
        parser.add_flag_callback(name, [apply] { apply({}); });
      } else {
        parser.add_option_function<std::string>(name, apply)->type_name(std::string(option.value))->trigger_on_parse();
      }
    }
  }

  try {
    arguments = inCli11Form(arguments, parser);
    parser.parse(arguments);
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  for (const std::string& extra : parser.remaining()) {
    if (extra != "--") refuseExtra(extra, names);
  }
  if (request.output && request.benchmarkFrames) throw UsageError("-o and --benchmark cannot be used together");
  return request;
}

}  // namespace heartloop
