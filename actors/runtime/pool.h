#pragma once

#include <tbb/concurrent_vector.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/support/step_hook.h"

namespace allot {

// For the empty lists of a pooled object.
template <class... Items>
void free_if_large(std::vector<Items>&... lists) {
  constexpr std::size_t kLarge = 64;
  ((lists.capacity() > kLarge ? lists.shrink_to_fit() : void()), ...);
}

// A lock-free stack of objects for re-use, which owns all that it has ever made. Any thread may call
// anything. Only growth can block.
template <class T>
class Pool {
 public:
  struct alignas(64) Item : T {
    std::uint32_t number = 0;  // Its index, from 1.
    // Relaxed: published by the release in give(). A stale read fails the exchange in take().
    std::atomic<std::uint32_t> next = 0;
  };

  Item* take() {
    // Acquire, here and on failure: pairs with the release in give().
    std::uint64_t top = top_.load(std::memory_order_acquire);
    while (number_of(top) != 0) {
      Item& item = items_[number_of(top) - 1];
      const std::uint32_t next = item.next.load(std::memory_order_relaxed);
      at_step(Step::pool_top_read);
      if (top_.compare_exchange_weak(top, after(top, next), std::memory_order_acquire)) {
        return &item;
      }
    }
    const auto made = items_.emplace_back();
    made->number = static_cast<std::uint32_t>(made - items_.begin()) + 1;
    return &*made;
  }

  void give(Item* item) {
    std::uint64_t top = top_.load(std::memory_order_relaxed);
    do {
      item->next.store(number_of(top), std::memory_order_relaxed);
    } while (!top_.compare_exchange_weak(top, after(top, item->number), std::memory_order_release,
                                         std::memory_order_relaxed));
  }

 private:
  static std::uint32_t number_of(std::uint64_t top) { return static_cast<std::uint32_t>(top); }
  // The upper half counts changes, so that an item that left and came back does not look unchanged.
  static std::uint64_t after(std::uint64_t top, std::uint32_t number) {
    return (((top >> 32U) + 1) << 32U) | number;
  }

  alignas(64) std::atomic<std::uint64_t> top_ = 0;
  alignas(64) tbb::concurrent_vector<Item, std::allocator<Item>> items_;
};

}  // namespace allot
