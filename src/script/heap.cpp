#include "script/heap.h"

#include <lua.h>

#include <cstdlib>
#include <cstring>
#include <utility>

#include "script/budget.h"

namespace heartloop {
namespace {

constexpr std::size_t chunkBytes = std::size_t{256} << 10;

/// From one frame to the next, which spares a busy scene its page faults.
constexpr std::size_t chunksKept = 256;

}  // namespace

Heap::~Heap() { releaseLarge(); }

Heap& Heap::of(lua_State* lua) {
  void* heap = nullptr;
  lua_getallocf(lua, &heap);
  return *static_cast<Heap*>(heap);
}

void* Heap::reallocate(void* heap, void* block, std::size_t oldSize, std::size_t newSize) noexcept {
  Heap& self = *static_cast<Heap*>(heap);
  // For a new block, Lua passes its type in place of an old size.
  if (newSize > Budget::maxStringBytes && block == nullptr && oldSize == LUA_TSTRING) return nullptr;
  try {
    void* moved = newSize > 0 ? self.allocate(newSize) : nullptr;
    if (block == nullptr || (moved == nullptr && newSize > 0)) return moved;
    if (moved != nullptr) std::memcpy(moved, block, std::min(oldSize, newSize));
    self.release(block, oldSize);
    return moved;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

inline void* Heap::allocate(std::size_t size) {
  if (size <= largestSmall) {
    FreeBlock*& free = cursor_.freeBySize[grainsIn(size)];
    if (free != nullptr) return std::exchange(free, free->next);
  } else if (!savedChunks_.empty()) {  // Until then, large blocks lie in the chunks too, so that they get saved.
    return allocateLarge(size);
  }
  size = grainsIn(size) * grain;
  if (size > cursor_.room && !startChunk(size)) return nullptr;
  cursor_.room -= size;
  return std::exchange(cursor_.next, cursor_.next + size);
}

void* Heap::allocateLarge(std::size_t size) {
  if (size > Budget::maxLuaBytes - cursor_.bytes) return nullptr;
  void* block = std::malloc(size);
  if (block == nullptr) return nullptr;
  large_.insert(block);
  cursor_.bytes += size;
  return block;
}

bool Heap::startChunk(std::size_t size) {
  size = std::max(size, chunkBytes);
  if (size > Budget::maxLuaBytes - cursor_.bytes) return false;
  if (cursor_.chunksUsed == chunks_.size())
    chunks_.push_back({std::make_unique_for_overwrite<std::byte[]>(size), size});
  cursor_.next = chunks_[cursor_.chunksUsed++].bytes.get();
  cursor_.room = size;
  cursor_.bytes += size;
  return true;
}

inline void Heap::release(void* block, std::size_t size) {
  if (size <= largestSmall) {
    FreeBlock*& free = cursor_.freeBySize[grainsIn(size)];
    free = new (block) FreeBlock{free};
  } else if (large_.erase(block) > 0) {
    std::free(block);
    cursor_.bytes -= size;
  }
}

void Heap::releaseLarge() {
  for (void* block : large_) std::free(block);
  large_.clear();
}

void Heap::save() {
  savedCursor_ = cursor_;
  for (const Chunk& chunk : chunks_) {
    std::byte* start = chunk.bytes.get();
    savedChunks_.emplace_back(start, &chunk == &chunks_.back() ? cursor_.next : start + chunk.size);
  }
}

void Heap::restore() {
  releaseLarge();
  cursor_ = savedCursor_;
  for (std::size_t i = 0; i < savedChunks_.size(); ++i) std::ranges::copy(savedChunks_[i], chunks_[i].bytes.get());
}

void Heap::trim() { chunks_.resize(std::min(chunks_.size(), savedChunks_.size() + chunksKept)); }

std::size_t Heap::rank(const void* block) const {
  std::size_t before = 0;
  for (const Chunk& chunk : chunks_) {
    const std::size_t offset = std::uintptr_t(block) - std::uintptr_t(chunk.bytes.get());
    if (offset < chunk.size) return before + offset;
    before += chunk.size;
  }
  return std::uintptr_t(block);
}

}  // namespace heartloop
