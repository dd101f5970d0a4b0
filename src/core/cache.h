/// Results that are slow to make, shared between frames and threads.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace heartloop {

/// Past its capacity it forgets what was used longest ago. What a caller still holds stays alive.
template <class Key, class Made>
class Cache {
 public:
  explicit Cache(std::size_t capacity) : capacity_(capacity) {}

  /// What `make()` returned for `key`, as a shared pointer. One thread makes it while others that want it wait.
  /// `weigh(made)` is its share of the capacity. A failure is not remembered.
  template <class Make, class Weigh>
  std::shared_ptr<const Made> get(const Key& key, const Make& make, const Weigh& weigh) {
    const std::shared_ptr<Slot> slot = use(key);
    const std::scoped_lock making(slot->making);
    if (!slot->made) {
      slot->made = make();
      charge(*slot, weigh(slot->made));
    }
    return slot->made;
  }

  /// The same, where the capacity is a count.
  template <class Make>
  std::shared_ptr<const Made> get(const Key& key, const Make& make) {
    return get(key, make, [](const auto&) { return std::size_t{1}; });
  }

 private:
  struct Slot {
    std::mutex making;
    std::shared_ptr<const Made> made;
    std::size_t weight = 0;
    bool forgotten = false;
  };
  using Queue = std::list<std::pair<Key, std::shared_ptr<Slot>>>;

  std::shared_ptr<Slot> use(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const auto [place, isNew] = places_.try_emplace(key);
    if (isNew) place->second = newestFirst_.emplace(newestFirst_.begin(), key, std::make_shared<Slot>());
    newestFirst_.splice(newestFirst_.begin(), newestFirst_, place->second);
    return place->second->second;
  }

  void charge(Slot& slot, std::size_t weight) {
    const std::scoped_lock lock(mutex_);
    if (slot.forgotten) return;
    slot.weight = weight;
    weight_ += weight;
    while (weight_ > capacity_ && newestFirst_.size() > 1) {
      const auto& [key, oldest] = newestFirst_.back();
      oldest->forgotten = true;
      weight_ -= oldest->weight;
      places_.erase(key);
      newestFirst_.pop_back();
    }
  }

  std::mutex mutex_;
  Queue newestFirst_;
  std::map<Key, typename Queue::iterator> places_;
  std::size_t capacity_;
  std::size_t weight_ = 0;
};

}  // namespace heartloop
