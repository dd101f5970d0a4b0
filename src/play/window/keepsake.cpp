#include "play/window/keepsake.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

namespace heartloop {
namespace {

/// False, with the cause in errno, if it fails.
bool moveToFreeName(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  // Network file systems refuse that flag, but have links.
  return errno == EINVAL && link(from.c_str(), to.c_str()) == 0 && unlink(from.c_str()) == 0;
}

}  // namespace

std::filesystem::path saveKeepsake(const Animation& animation, const std::filesystem::path& wanted,
                                   const ExportOptions& options) {
  const auto named = [&](const std::string& stem) {
    return wanted.parent_path() / (stem + wanted.extension().string());
  };
  const std::string stem = wanted.stem();
  const std::filesystem::path draft = named(fmt::format(".{}-draft-{}", stem, gettid()));
  try {
    save(animation, draft, options);
  } catch (const Error& error) {
    std::string message = error.what();
    const std::size_t at = message.find(draft);
    if (at == std::string::npos) throw;
    throw Error(message.replace(at, draft.native().size(), wanted));
  }

  for (int number = 1;; ++number) {
    std::filesystem::path file = number == 1 ? wanted : named(fmt::format("{}-{}", stem, number));
    if (moveToFreeName(draft, file)) return file;
    if (errno == EEXIST) continue;
    throw Error(fmt::format("cannot rename {} to {}: {}", draft.string(), file.string(), std::strerror(errno)));
  }
}

}  // namespace heartloop
