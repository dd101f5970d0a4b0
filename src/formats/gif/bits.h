/// A stream of codes of any width, packed from the lowest bit up as GIF wants them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace heartloop::gif {

class Bits {
 public:
  /// `width` is at most 32.
  void put(std::uint32_t code, int width) {
    pending_ |= std::uint64_t{code} << pendingCount_;
    pendingCount_ += width;
    if (pendingCount_ < 32) return;
    words_.push_back(std::uint32_t(pending_));
    pending_ >>= 32;
    pendingCount_ -= 32;
  }

  void append(const Bits& more) {
    for (const std::uint32_t word : more.words_) put(word, 32);
    put(std::uint32_t(more.pending_), more.pendingCount_);
  }

  /// Ends the stream, filling up its last byte with zeros.
  [[nodiscard]] std::span<const std::uint8_t> finish() {
    const std::size_t count = 4 * words_.size() + (pendingCount_ + 7) / 8;
    words_.push_back(std::uint32_t(pending_));
    return {reinterpret_cast<const std::uint8_t*>(words_.data()), count};
  }

 private:
  std::vector<std::uint32_t> words_;
  std::uint64_t pending_ = 0;
  int pendingCount_ = 0;
};

}  // namespace heartloop::gif
