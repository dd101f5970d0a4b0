/// File names with a place for a frame's number, such as frames/%04d.png.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace heartloop {

class FramePattern {
 public:
  /// The place is the last `%d`, `%4d` or `%04d` in the file's own name. Any other % is an ordinary character.
  [[nodiscard]] static std::optional<FramePattern> find(const std::filesystem::path& name);

  [[nodiscard]] std::filesystem::path folder() const { return folder_.empty() ? "." : folder_; }

  /// The number is padded with zeros.
  [[nodiscard]] std::filesystem::path file(int number) const;

  /// The number in a name that fits the pattern, whatever its folder and its padding.
  [[nodiscard]] std::optional<int> numberOf(const std::filesystem::path& file) const;

 private:
  std::filesystem::path folder_;
  std::string before_;
  std::string after_;
  int digits_ = 1;
};

}  // namespace heartloop
