#include "script/pattern.h"

#include <cctype>

namespace heartloop {
namespace {

constexpr int maxPatternDepth = 200;

/// Whether `c` is in the class that `%name` stands for.
bool isInNamedClass(unsigned char c, unsigned char name) {
  constexpr std::string_view names = "acdglpsuwx";
  constexpr int (*tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                   ispunct, isspace, isupper, isalnum, isxdigit};
  const std::size_t place = names.find(char(std::tolower(name)));
  return place == std::string_view::npos ? c == name : (tests[place](c) != 0) == (std::islower(name) != 0);
}

/// `characterClass` is a character, `.`, `%x` or `[set]`.
bool isInClass(unsigned char c, std::string_view characterClass) {
  if (characterClass.size() == 1) return characterClass[0] == '.' || char(c) == characterClass[0];
  if (characterClass[0] == '%') return isInNamedClass(c, characterClass[1]);
  const bool inverted = characterClass[1] == '^';
  std::string_view set = characterClass.substr(0, characterClass.size() - 1).substr(inverted ? 2 : 1);
  while (!set.empty()) {
    const std::size_t length = set[0] == '%' && set.size() > 1 ? 2 : set.size() > 2 && set[1] == '-' ? 3 : 1;
    const bool found =
        length == 2 ? isInNamedClass(c, set[1]) : c >= std::uint8_t(set[0]) && c <= std::uint8_t(set[length - 1]);
    if (found) return !inverted;
    set.remove_prefix(length);
  }
  return inverted;
}

}  // namespace

std::size_t PatternMatcher::matchAt(std::size_t start) {
  captureCount_ = 0;
  return match(start, 0, 0);
}

void PatternMatcher::work(std::size_t steps) {
  workSinceCheck_ += steps;
  if (workSinceCheck_ < 4096) return;
  workSinceCheck_ = 0;
  budget_.checkTime();
}

bool PatternMatcher::accepts(std::size_t at, std::string_view characterClass) {
  work(characterClass.size());
  return at < text_.size() && isInClass(text_[at], characterClass);
}

std::size_t PatternMatcher::classEnd(std::size_t step) const {
  const auto skip = [&](std::size_t from) { return from + (patternAt(from) == '%' ? 2 : 1); };
  std::size_t end = skip(step);
  if (patternAt(step) == '[') {
    end = skip(patternAt(end) == '^' ? end + 1 : end);  // The first character may be a ].
    while (end < pattern_.size() && pattern_[end] != ']') end = skip(end);
    ++end;
  }
  if (end > pattern_.size()) throw PatternError("malformed pattern: it ends with '%', or lacks a ']'");
  return end;
}

std::size_t PatternMatcher::match(std::size_t at, std::size_t step, int depth) {
  if (depth > maxPatternDepth) throw PatternError("the pattern is too complex");
  while (at != none && step < pattern_.size()) {
    work(1);
    const char next = patternAt(step + 1);
    if (pattern_[step] == '(' || pattern_[step] == ')') return matchCaptureEdge(at, step, depth + 1);
    if (pattern_.substr(step) == "$") return at == text_.size() ? at : none;
    if (pattern_[step] == '%' && (next == 'b' || next == 'f' || (next >= '0' && next <= '9'))) {
      at = matchSpecial(at, step);
      continue;
    }
    const std::size_t end = classEnd(step);
    const bool accepted = accepts(at, pattern_.substr(step, end - step));
    const bool repeats = std::string_view("*+-?").find(patternAt(end)) != std::string_view::npos;
    if (repeats && accepted) return matchRepeated(at, step, end, depth + 1);
    if (!accepted && (!repeats || pattern_[end] == '+')) return none;
    at += accepted ? 1 : 0;
    step = repeats ? end + 1 : end;
  }
  return at;
}

std::size_t PatternMatcher::matchRepeated(std::size_t at, std::size_t step, std::size_t repeat, int depth) {
  const std::string_view characterClass = pattern_.substr(step, repeat - step);
  const char kind = pattern_[repeat];
  if (kind == '-') {
    for (;; ++at) {
      const std::size_t end = match(at, repeat + 1, depth);
      if (end != none || !accepts(at, characterClass)) return end;
    }
  }
  std::size_t count = 1;
  while (kind != '?' && accepts(at + count, characterClass)) ++count;
  for (;; --count) {
    const std::size_t end = match(at + count, repeat + 1, depth);
    if (end != none || count == (kind == '+' ? 1 : 0)) return end;
  }
}

std::size_t PatternMatcher::matchCaptureEdge(std::size_t at, std::size_t step, int depth) {
  if (pattern_[step] == '(') {
    if (captureCount_ == captures_.size()) throw PatternError("the pattern has too many captures");
    const bool isPosition = patternAt(step + 1) == ')';
    captures_[captureCount_++] = {at, none, !isPosition};
    const std::size_t end = match(at, step + (isPosition ? 2 : 1), depth);
    if (end == none) --captureCount_;
    return end;
  }
  for (std::size_t i = captureCount_; i-- > 0;) {
    if (!captures_[i].open) continue;
    captures_[i] = {captures_[i].start, at, false};
    const std::size_t end = match(at, step + 1, depth);
    captures_[i].open = end == none;
    return end;
  }
  throw PatternError("malformed pattern: a ')' has no '('");
}

/// %bxy, %f[set] or %1. It moves `step` past that.
std::size_t PatternMatcher::matchSpecial(std::size_t at, std::size_t& step) {
  const char kind = pattern_[step + 1];
  step += 2;
  if (kind == 'b') {
    if (step + 2 > pattern_.size()) throw PatternError("malformed pattern: '%b' needs two characters");
    const char opener = pattern_[step++];
    const char closer = pattern_[step++];
    if (!text_.substr(at).starts_with(opener)) return none;
    for (std::size_t unclosed = 1; ++at < text_.size(); work(1)) {
      if (text_[at] == closer && --unclosed == 0) return at + 1;
      if (text_[at] == opener && opener != closer) ++unclosed;
    }
    return none;
  }
  if (kind == 'f') {
    if (patternAt(step) != '[') throw PatternError("malformed pattern: '%f' needs a '['");
    const std::string_view set = pattern_.substr(step, classEnd(step) - step);
    step += set.size();
    work(set.size());
    const auto holds = [&](std::size_t place) { return isInClass(place < text_.size() ? text_[place] : '\0', set); };
    return !holds(at - 1) && holds(at) ? at : none;
  }
  const std::size_t index = kind - '1';
  if (index >= captureCount_ || captures_[index].open)
    throw PatternError("the pattern refers to a capture that it lacks");
  if (captures_[index].end == none) return none;
  const std::string_view earlier = text_.substr(captures_[index].start, captures_[index].end - captures_[index].start);
  work(earlier.size());
  return text_.substr(at).starts_with(earlier) ? at + earlier.size() : none;
}

}  // namespace heartloop
