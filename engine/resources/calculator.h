#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "allot/resources.h"
#include "engine/resources/arithmetic.h"
#include "engine/resources/rounding.h"

namespace allot {

// Compares and rounds amounts by memory alone, or by dominant share. Two lanes always mean memory alone,
// so that code for that width carries no trace of the other way.
class Calculator {
 public:
  Calculator() = default;
  Calculator(bool dominant, const Resources& minimum) : dominant_(dominant), minimum_(minimum) {}

  [[nodiscard]] bool dominant() const { return dominant_; }
  // The minimum allocation, which is also the step of all rounding.
  [[nodiscard]] const Resources& minimum() const { return minimum_; }

  template <std::size_t N>
  [[nodiscard]] bool fits(const Amount<N>& smaller, const Amount<N>& bigger) const {
    return by_share<N>() ? fits_every_lane(smaller, bigger) : smaller[kMemory] <= bigger[kMemory];
  }

  template <std::size_t N>
  [[nodiscard]] bool any_positive(const Amount<N>& amount) const {
    return !fits(amount, Amount<N>{});
  }

  // Negative, zero or positive. Shares of `total` are compared from the largest down.
  template <std::size_t N>
  [[nodiscard]] int compare(const Amount<N>& total, const Amount<N>& left, const Amount<N>& right) const {
    if (!by_share<N>()) return sign(left[kMemory] <=> right[kMemory]);
    const Amount<N> lead = left - right;
    const bool ahead = any_positive(lead);
    const bool behind = any_negative(lead);
    if (is_zero(total)) return static_cast<int>(ahead) - static_cast<int>(behind);
    if (ahead && behind) return compare_shares(total, left, right);
    // One side leads in no lane, so no division is needed.
    for (std::size_t type = 0; type < N; ++type) {
      if (lead[type] != 0 && total[type] != 0) return ahead ? 1 : -1;
    }
    return 0;
  }

  template <std::size_t N>
  [[nodiscard]] Amount<N> min(const Amount<N>& total, const Amount<N>& left, const Amount<N>& right) const {
    return compare(total, left, right) <= 0 ? left : right;
  }

  template <std::size_t N>
  [[nodiscard]] Amount<N> max(const Amount<N>& total, const Amount<N>& left, const Amount<N>& right) const {
    return compare(total, left, right) >= 0 ? left : right;
  }

  // The dominant share of one amount over that of another.
  template <std::size_t N>
  [[nodiscard]] float divide(const Amount<N>& total, const Amount<N>& amount, const Amount<N>& by) const {
    return divide(total, amount, magnitude(total, by));
  }

  // The same, for a divisor that is used many times.
  template <std::size_t N>
  [[nodiscard]] double magnitude(const Amount<N>& total, const Amount<N>& amount) const {
    return by_share<N>() ? dominant_share(total, amount) : static_cast<double>(amount[kMemory]);
  }
  template <std::size_t N>
  [[nodiscard]] float divide(const Amount<N>& total, const Amount<N>& amount, double by_magnitude) const {
    if (by_share<N>()) return static_cast<float>(dominant_share(total, amount) / by_magnitude);
    return amount[kMemory] == 0 ? 0 : static_cast<float>(amount[kMemory]) / static_cast<float>(by_magnitude);
  }

  // The largest quotient of any lane.
  template <std::size_t N>
  [[nodiscard]] float ratio(const Amount<N>& amount, const Amount<N>& by) const {
    if (!by_share<N>()) return rounding::quotient(amount[kMemory], by[kMemory]);
    float largest = 0;
    for (std::size_t type = 0; type < N; ++type) {
      largest = std::max(largest, rounding::quotient(amount[type], by[type]));
    }
    return largest;
  }

  template <std::size_t N>
  [[nodiscard]] Amount<N> round_up(const Amount<N>& amount) const {
    return each<N>([&](std::size_t type) { return rounding::up(amount[type], minimum_[type]); });
  }

  template <std::size_t N>
  [[nodiscard]] Amount<N> round_down(const Amount<N>& amount) const {
    return each<N>([&](std::size_t type) { return rounding::down(amount[type], minimum_[type]); });
  }

  template <std::size_t N>
  [[nodiscard]] Amount<N> scale_and_round_up(const Amount<N>& amount, double by) const {
    return round_up(each<N>([&](std::size_t type) {
      return by_share<N>() ? rounding::scale_up_in_float(amount[type], by)
                           : rounding::scale_to_nearest(amount[type], by);
    }));
  }

  template <std::size_t N>
  [[nodiscard]] Amount<N> scale_and_round_down(const Amount<N>& amount, double by) const {
    return round_down(scale(amount, by));
  }

  template <std::size_t N>
  [[nodiscard]] static Amount<N> scale(const Amount<N>& amount, double by) {
    return map_lanes<N>([&](std::size_t type) { return rounding::scale(amount[type], by); });
  }

  template <std::size_t N>
  [[nodiscard]] Amount<N> divide_up(const Amount<N>& amount, std::int64_t by) const {
    return each<N>([&](std::size_t type) { return rounding::divide_up(amount[type], by); });
  }

  template <std::size_t N>
  [[nodiscard]] Amount<N> divide_up_in_float(const Amount<N>& amount, float by) const {
    return each<N>([&](std::size_t type) { return rounding::divide_up_in_float(amount[type], by); });
  }

  // The size of the container that an ask gets.
  [[nodiscard]] Resources normalize(const Resources& ask, const Resources& maximum) const {
    const Resources rounded = round_up(lane_max(ask, minimum_));
    return each<kMaxResourceTypes>([&](std::size_t type) { return std::min(rounded[type], maximum[type]); });
  }

 private:
  static int sign(std::partial_ordering order) {
    return static_cast<int>(std::is_gt(order)) - static_cast<int>(std::is_lt(order));
  }

  template <std::size_t N>
  [[nodiscard]] bool by_share() const {
    return N > 2 && dominant_;
  }

  // By memory alone, every result has one core, or none if it has no memory.
  template <std::size_t N, class Function>
  [[nodiscard]] Amount<N> each(Function function) const {
    if (by_share<N>()) return map_lanes<N>(function);
    const std::int64_t memory = function(kMemory);
    return {memory, memory > 0 ? 1 : 0};
  }

  static double share(std::int64_t amount, std::int64_t total) {
    return static_cast<double>(amount) / static_cast<double>(total);
  }

  template <std::size_t N>
  static double dominant_share(const Amount<N>& total, const Amount<N>& amount) {
    double largest = 0;
    for (std::size_t type = 0; type < N; ++type) {
      if (total[type] != 0) largest = std::max(largest, share(amount[type], total[type]));
    }
    return largest;
  }

  template <std::size_t N>
  static int compare_shares(const Amount<N>& total, const Amount<N>& left, const Amount<N>& right) {
    const int first = sign(dominant_share(total, left) <=> dominant_share(total, right));
    return first != 0 ? first : sign(sorted_shares(total, left) <=> sorted_shares(total, right));
  }

  template <std::size_t N>
  static std::array<double, N> sorted_shares(const Amount<N>& total, const Amount<N>& amount) {
    std::array<double, N> shares{};
    for (std::size_t type = 0; type < N; ++type) {
      if (total[type] != 0) shares[type] = share(amount[type], total[type]);
    }
    std::ranges::sort(shares, std::greater<>());
    return shares;
  }

  bool dominant_ = false;
  Resources minimum_;
};

}  // namespace allot
