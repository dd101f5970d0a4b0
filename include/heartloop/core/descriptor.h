/// An open file descriptor that closes itself.
#pragma once

#include <string_view>
#include <utility>

namespace heartloop {

class Descriptor {
 public:
  Descriptor() = default;

  /// Takes what open() returned, so -1 is none.
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  [[nodiscard]] int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

  /// Each returns false, with the cause in errno, if it fails.
  bool close();
  [[nodiscard]] bool write(std::string_view bytes) const;

  /// Also false if the file ends first. Several threads may call it at once.
  [[nodiscard]] bool read(void* bytes, std::size_t count, std::size_t offset) const;

 private:
  int number_ = -1;
};

}  // namespace heartloop
