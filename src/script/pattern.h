/// Lua's string patterns. Lua's own matcher cannot be interrupted, and a short pattern can keep it busy for years.
#pragma once

#include <heartloop/core/error.h>

#include <array>
#include <string_view>

#include "script/budget.h"

namespace heartloop {

/// A mistake in a pattern or in its replacement.
struct PatternError : Error {
  using Error::Error;
};

/// A pattern, applied to one text. Both must outlive this. A malformed pattern throws where matching reaches it.
class PatternMatcher {
 public:
  static constexpr std::size_t none = std::string_view::npos;

  /// The text from `start` up to `end`. A position capture has no end.
  struct Capture {
    std::size_t start;
    std::size_t end;
    bool open;
  };

  PatternMatcher(std::string_view text, std::string_view pattern, Budget& budget)
      : text_(text), pattern_(pattern), budget_(budget) {}

  /// Where a match that begins at `start` ends, or `none`.
  [[nodiscard]] std::size_t matchAt(std::size_t start);

  /// Of the last match.
  [[nodiscard]] std::span<const Capture> captures() const { return std::span(captures_).first(captureCount_); }

 private:
  /// Each takes a place in the text, and one in the pattern.
  std::size_t match(std::size_t at, std::size_t step, int depth);
  std::size_t matchRepeated(std::size_t at, std::size_t step, std::size_t repeat, int depth);
  std::size_t matchCaptureEdge(std::size_t at, std::size_t step, int depth);
  std::size_t matchSpecial(std::size_t at, std::size_t& step);

  [[nodiscard]] std::size_t classEnd(std::size_t step) const;
  [[nodiscard]] char patternAt(std::size_t step) const { return step < pattern_.size() ? pattern_[step] : '\0'; }
  bool accepts(std::size_t at, std::string_view characterClass);
  void work(std::size_t steps);

  std::string_view text_;
  std::string_view pattern_;
  Budget& budget_;
  std::size_t workSinceCheck_ = 0;
  std::array<Capture, 32> captures_{};
  std::size_t captureCount_ = 0;
};

}  // namespace heartloop
