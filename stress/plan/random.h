#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace allot::stress {

// Gives the same numbers everywhere, which the standard library's distributions do not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) { next(); }

  // The upper half of Knuth's 64-bit congruential generator, folded first so that close seeds part at once.
  std::uint32_t next() {
    state_ = ((state_ ^ (state_ >> 29U)) * 6364136223846793005U) + 1442695040888963407U;
    return static_cast<std::uint32_t>(state_ >> 32U);
  }

  // Both ends are included.
  int between(int low, int high) { return low + static_cast<int>(next() % (high - low + 1U)); }
  bool one_in(int times) { return between(1, times) == 1; }

  template <class Range>
  auto& among(Range& range) {
    return std::data(range)[next() % std::size(range)];
  }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return among(choices);
  }

 private:
  std::uint64_t state_;
};

}  // namespace allot::stress
