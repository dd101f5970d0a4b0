/// Writing a file so that it appears whole or not at all.
#pragma once

#include <heartloop/core/descriptor.h>

#include <cstdint>
#include <filesystem>

namespace heartloop {

/// The bytes wait beside their destination until commit(), and vanish if that never comes.
/// Every failure is an Error that names the file and the cause.
class OutputFile {
 public:
  /// Fails at once if the file could not be put there. A link is followed, and an old file's permissions are kept.
  explicit OutputFile(std::filesystem::path file);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void overwrite(std::size_t offset, std::string_view bytes);

  /// For another program to write through.
  [[nodiscard]] const Descriptor& descriptor() const { return descriptor_; }

  [[nodiscard]] const std::filesystem::path& name() const { return name_; }
  [[nodiscard]] std::int64_t size() const;
  [[nodiscard]] bool replacesAnother() const { return replacesAnother_; }

  /// Ends the writing and frees the descriptor, so that any number of files can wait for their commit.
  void close();

  void commit();

  /// For an encoder too, when it cannot go on.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  void check(bool succeeded) const;

  std::filesystem::path name_;
  std::filesystem::path destination_;
  std::filesystem::path temporary_;
  Descriptor descriptor_;
  bool replacesAnother_ = false;
  bool temporaryExists_ = false;
};

}  // namespace heartloop
