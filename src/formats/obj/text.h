/// The text of an OBJ or MTL file, as a stream that knows which line has just been read.
#pragma once

#include <heartloop/core/error.h>

#include <filesystem>
#include <streambuf>

namespace heartloop {

class ObjText : public std::streambuf {
 public:
  /// Drops a byte order mark, and joins a line that ends in a backslash to the next.
  ObjText(std::filesystem::path file, std::int64_t maxBytes);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

  /// Where the latest line ends.
  [[nodiscard]] std::size_t place() const;

  /// What follows the first word of the latest line.
  [[nodiscard]] std::string_view arguments() const;

  /// Whether the latest line is the last, and has no end.
  [[nodiscard]] bool brokeOff() const { return place() == text_.size(); }

  /// Throws an Error that names the file, and the line that ends at `place`.
  [[noreturn]] void failAt(std::size_t place, std::string_view problem) const;
  [[noreturn]] void fail(std::string_view problem) const { failAt(place(), problem); }

 private:
  [[nodiscard]] std::string_view lineEndingAt(std::size_t place) const;

  std::filesystem::path file_;
  std::string text_;
};

}  // namespace heartloop
