#pragma once

// Lane-by-lane operations that are the same under both calculators.

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "allot/resources.h"

namespace allot {

template <std::size_t N, class Function>
constexpr Amount<N> map_lanes(Function function) {
  Amount<N> result;
  for (std::size_t type = 0; type < N; ++type) result[type] = function(type);
  return result;
}

template <std::size_t N>
constexpr Amount<N> lane_min(const Amount<N>& left, const Amount<N>& right) {
  return map_lanes<N>([&](std::size_t type) { return std::min(left[type], right[type]); });
}

template <std::size_t N>
constexpr Amount<N> lane_max(const Amount<N>& left, const Amount<N>& right) {
  return map_lanes<N>([&](std::size_t type) { return std::max(left[type], right[type]); });
}

template <std::size_t N>
constexpr Amount<N> at_least_zero(const Amount<N>& amount) {
  return lane_max(amount, Amount<N>{});
}

template <std::size_t N>
constexpr bool any_negative(const Amount<N>& amount) {
  std::int64_t signs = 0;
  for (std::size_t type = 0; type < N; ++type) signs |= amount[type];
  return signs < 0;
}

template <std::size_t N>
constexpr bool is_zero(const Amount<N>& amount) {
  return amount == Amount<N>{};
}

template <std::size_t N>
constexpr bool fits_every_lane(const Amount<N>& smaller, const Amount<N>& bigger) {
  return !any_negative(bigger - smaller);
}

}  // namespace allot
