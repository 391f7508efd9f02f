#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <vector>

namespace allot {

// A tournament: the least of a row of keys in O(1), and a change of one in O(log n) with no branch on
// the keys. Callers put whatever identifies the winner into its low bits.
template <class Key>
class MinTree {
 public:
  // An empty slot. The top bit is left free so that adding a bias cannot wrap.
  static constexpr Key kNone = ~Key{0} >> 1U;

  [[nodiscard]] Key top() const { return top_; }

  void set(std::size_t slot, Key key) {
    if (slot >= width_) [[unlikely]]
      grow(slot + 1);
    Key* nodes = nodes_.data();
    for (std::size_t at = width_ + slot; at > 1; at >>= 1U) {
      nodes[at] = key;
      const Key rival = nodes[at ^ 1U];
      key = rival < key ? rival : key;
    }
    top_ = key;
  }

  void clear() {
    std::ranges::fill(nodes_, kNone);
    top_ = kNone;
  }

 private:
  [[gnu::noinline]] void grow(std::size_t slots) {
    const std::size_t width = std::bit_ceil(slots);
    std::vector<Key> nodes(2 * width, kNone);
    if (width_ == 1) nodes[width] = top_;
    for (std::size_t slot = 0; width_ > 1 && slot < width_; ++slot)
      nodes[width + slot] = nodes_[width_ + slot];
    for (std::size_t at = width - 1; at > 1; --at) nodes[at] = std::min(nodes[2 * at], nodes[(2 * at) + 1]);
    nodes_ = std::move(nodes);
    width_ = width;
  }

  Key top_ = kNone;
  std::size_t width_ = 1;
  std::vector<Key> nodes_;  // Below the top. Node i has the children 2i and 2i+1.
};

}  // namespace allot
