/// The memory of one Lua state, which can be put back as it once was.
///
/// That is how each frame gets a fresh state, with its libraries open and its scene compiled, for the price of
/// copying a few pages. Nothing is freed piece by piece at the end of a frame either.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <unordered_set>
#include <vector>

struct lua_State;

namespace heartloop {

class Heap {
 public:
  Heap() = default;
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  /// A lua_Alloc for the Heap at `heap`. It refuses to go past the Budget's limits.
  static void* reallocate(void* heap, void* block, std::size_t oldSize, std::size_t newSize) noexcept;

  [[nodiscard]] static Heap& of(lua_State* lua);

  /// Remembers every byte. Call it once.
  void save();

  /// Returns to what was saved.
  void restore();

  /// Gives back what an unusually large run has left. Call `restore` next.
  void trim();

  /// Orders small blocks in the same way in any heap with the same history, as their addresses would not.
  [[nodiscard]] std::size_t rank(const void* block) const;

 private:
  static constexpr std::size_t grain = 8;
  static constexpr std::size_t largestSmall = 512;

  struct FreeBlock {
    FreeBlock* next;
  };

  struct Chunk {
    std::unique_ptr<std::byte[]> bytes;
    std::size_t size;
  };

  /// All that changes as small blocks come and go.
  struct Cursor {
    std::array<FreeBlock*, largestSmall / grain + 1> freeBySize{};
    std::size_t chunksUsed = 0;
    std::byte* next = nullptr;
    std::size_t room = 0;
    std::size_t bytes = 0;
  };

  [[nodiscard]] static constexpr std::size_t grainsIn(std::size_t size) { return (size + grain - 1) / grain; }
  void* allocate(std::size_t size);
  void* allocateLarge(std::size_t size);
  bool startChunk(std::size_t size);
  void release(void* block, std::size_t size);
  void releaseLarge();

  std::vector<Chunk> chunks_;
  std::unordered_set<void*> large_;
  Cursor cursor_;
  Cursor savedCursor_;
  std::vector<std::vector<std::byte>> savedChunks_;
};

}  // namespace heartloop
