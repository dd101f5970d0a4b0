#include "app/manual.h"

#include <fmt/core.h>

#include "app/command_line.h"

namespace heartloop {
namespace {

constexpr std::string_view aboutScenes =
    "SCENE is a built-in name (heart by default; see --list), a .lua file, or numbered pictures such as "
    "frames/%04d.png. Without -o or --benchmark it plays in a window, where h lists the keys.";

constexpr std::pair<std::string_view, std::string_view> examples[] = {
    {"heartloop", "Play the heart"},
    {"heartloop --text 'Hi Mum' -o mum.gif", "Export it with your own words"},
    {"heartloop --for slack-emoji -o love.gif", "Fit an upload limit"},
    {"heartloop --print card > mine.lua", "Start a scene of your own"},
};

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char& c : text) result += c == from ? to : std::string_view(&c, 1);
  return result;
}

std::string signature(const Option& option) {
  return fmt::format("{}{}{}", replaced(option.name, ',', ", "), option.value.empty() ? "" : " ", option.value);
}

/// Breaks lines between words. The first line starts at column `indent` already.
std::string wrapped(std::string_view text, std::size_t indent) {
  constexpr std::size_t columns = 80;
  std::string lines;
  while (indent + text.size() > columns) {
    const std::size_t space = text.rfind(' ', columns - indent);
    if (space == std::string_view::npos) break;
    lines += fmt::format("{}\n{:{}}", text.substr(0, space), "", indent);
    text.remove_prefix(space + 1);
  }
  return fmt::format("{}{}\n", lines, text);
}

std::string helpRow(std::string_view term, std::string_view meaning, std::size_t indent) {
  const std::string gap = term.size() + 4 > indent ? "\n" + std::string(indent, ' ') : "";
  return fmt::format("  {:{}}{}{}", term, indent - 2, gap, wrapped(meaning, indent));
}

std::string roff(std::string_view text) {
  return "\\&" + replaced(replaced(replaced(text, '\\', "\\e"), '-', "\\-"), '\'', "\\(aq");
}

/// The bash that completes an option's value.
std::string completionOf(const Option& option) {
  if (option.value.find('|') != std::string_view::npos) {
    return fmt::format("COMPREPLY=($(compgen -W '{}' -- \"$word\"))", replaced(option.value, '|', " "));
  }
  if (option.value.starts_with("FILE"))
    return "compopt -o filenames; mapfile -t COMPREPLY < <(compgen -f -- \"$word\")";
  return option.value == "NAME" ? "COMPREPLY=($(compgen -W \"$scenes\" -- \"$word\"))" : ":";
}

}  // namespace

std::string helpText() {
  std::string text =
      fmt::format("heartloop {}.\n\nUsage: heartloop [SCENE] [options]\n\n{}", summary, wrapped(aboutScenes, 0));
  for (const auto& [title, options] : optionGroups()) {
    text += fmt::format("\n{}:\n", title);
    for (const Option& option : options) text += helpRow(signature(option), option.help, 24);
  }
  text += "\nExamples:\n";
  for (const auto& [command, meaning] : examples) text += helpRow(command, meaning, 44);
  return text;
}

std::string manPage() {
  std::string page =
      fmt::format(".TH HEARTLOOP 1 \"\" \"heartloop " HEARTLOOP_VERSION
                  "\"\n.SH NAME\nheartloop \\- {}\n.SH SYNOPSIS\n.B heartloop\n.RI [ SCENE \"] [\" options ]\n"
                  ".SH DESCRIPTION\n{}\n.SH OPTIONS\n",
                  summary, roff(aboutScenes));
  const auto addRow = [&](std::string_view term, std::string_view meaning) {
    page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(meaning));
  };
  for (const auto& [title, options] : optionGroups()) {
    page += fmt::format(".SS {}\n", title);
    for (const Option& option : options) addRow(signature(option), option.help);
  }
  page += ".SH EXAMPLES\n";
  for (const auto& [command, meaning] : examples) addRow(command, meaning);
  return page +
         ".SH EXIT STATUS\n0 when done, 1 when the work failed, and 2 for a wrong call.\n"
         ".SH SEE ALSO\nThe manual in share/doc/heartloop, which describes the scene language.\n";
}

std::string bashCompletion() {
  std::string names;
  std::string cases;
  for (const OptionGroup& group : optionGroups()) {
    for (const Option& option : group.options) {
      names += replaced(option.name, ',', " ") + " ";
      if (option.value.empty()) continue;
      cases += fmt::format("    {}) {}; return ;;\n", replaced(option.name, ',', "|"), completionOf(option));
    }
  }
  return fmt::format(R"bash(_heartloop() {{
  local word=$2 scenes=$("$1" --list 2>/dev/null | cut -d ' ' -f 1)
  COMPREPLY=()
  case $3 in
{}  esac
  if [[ $word == -* ]]; then
    COMPREPLY=($(compgen -W '{}' -- "$word"))
  else
    compopt -o filenames -o plusdirs 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$scenes" -- "$word"; compgen -f -X '!*.[lL][uU][aA]' -- "$word")
  fi
}}
complete -F _heartloop heartloop
)bash",
                     cases, names);
}

}  // namespace heartloop
