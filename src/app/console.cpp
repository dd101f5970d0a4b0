#include "app/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

namespace heartloop {
namespace {

using namespace std::chrono_literals;

/// Unlike fmt::print, it does not throw when nobody is listening.
void writeToStandardError(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

Console::Console() : nextRedraw_(start_ + 400ms), terminal_(isatty(STDERR_FILENO) == 1) {}

Console::~Console() { eraseBar(); }

void Console::eraseBar() {
  if (std::exchange(barShown_, false)) writeToStandardError("\r\x1b[K");
}

void Console::say(std::string_view line) {
  // A message may quote a stranger's scene, whose text must not command the terminal.
  std::string plain(line);
  for (char& c : plain) c = std::uint8_t(c) < ' ' && c != '\n' && c != '\t' ? '?' : c;
  for (std::size_t at = 0; (at = plain.find('\xc2', at)) != std::string::npos; ++at) {
    if ((plain[at + 1] & 0xe0) == 0x80) plain.replace(at, 2, "?");  // U+0080 to U+009F are commands too.
  }
  const std::scoped_lock lock(mutex_);
  eraseBar();
  writeToStandardError(plain + '\n');
}

void Console::showProgress(double share) {
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (!terminal_ || now < nextRedraw_ || !(share > 0 && share <= 1)) return;
  nextRedraw_ = now + 100ms;
  barShown_ = true;

  constexpr int width = 30;
  const int done = int(share * width);
  const auto left = int(std::chrono::duration<double>(now - start_).count() * (1 - share) / share) + 1;
  writeToStandardError(fmt::format("\r{:█<{}}{:░<{}} {:3}%  {}:{:02} left\x1b[K", "", done, "", width - done,
                                   int(100 * share), left / 60, left % 60));
}

}  // namespace heartloop
