#include "formats/obj/text.h"

#include <fmt/core.h>
#include <heartloop/core/parse.h>
#include <heartloop/formats/file.h>

#include <algorithm>

namespace heartloop {

ObjText::ObjText(std::filesystem::path file, std::int64_t maxBytes)
    : file_(std::move(file)), text_(readFile(file_, maxBytes)) {
  try {
    text_.erase(0, text_.size() - withoutByteOrderMark(text_).size());
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", file_.string(), error.what()));
  }

  std::size_t searched = 0;
  for (std::size_t at = text_.find('\\'); at != std::string::npos; at = text_.find('\\', at + 1)) {
    const std::size_t length = text_.compare(at, 2, "\\\n") == 0 ? 2 : text_.compare(at, 3, "\\\r\n") == 0 ? 3 : 0;
    if (length == 0) continue;
    // A comment may end in a Windows folder. Only the text since the last backslash is searched for its start.
    const std::string_view since(text_.data() + searched, at - searched);
    const bool isComment = since.substr(since.rfind('\n') + 1).find('#') != std::string_view::npos;
    if (!isComment) text_.replace(at, length, length, ' ');
    searched = at;
  }
  setg(text_.data(), text_.data(), text_.data() + text_.size());
}

std::size_t ObjText::place() const {
  const char* end = gptr();
  if (end > eback() && end[-1] == '\n') --end;
  if (end > eback() && end[-1] == '\r') --end;
  return end - eback();
}

std::string_view ObjText::lineEndingAt(std::size_t place) const {
  std::size_t start = place;
  while (start > 0 && text_[start - 1] != '\n' && text_[start - 1] != '\r') --start;
  return trimmed({text_.data() + start, place - start});
}

std::string_view ObjText::arguments() const {
  const std::string_view line = lineEndingAt(place());
  return trimmed(line.substr(std::min(line.find_first_of(" \t"), line.size())));
}

void ObjText::failAt(std::size_t place, std::string_view problem) const {
  const auto line = 1 + std::count(text_.data(), text_.data() + place, '\n');
  throw Error(
      fmt::format("{}:{}: {}{}", file_.string(), line, problem, place == text_.size() ? "; is the file cut off?" : ""));
}

}  // namespace heartloop
