#pragma once

// How a parent's share of one partition is divided among its children. There is a way for each mode.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "engine/config/capacity/capacity.h"
#include "engine/config/policy.h"
#include "engine/config/shares.h"

namespace allot {

// Configured guarantees may add up to any amount; no sum of them is taken further than this.
inline constexpr std::int64_t kMaxConfiguredSum = kMaxAmount * 16;

// A queue that has a capacity in the partition.
struct Claimant {
  const Capacity* capacity = nullptr;
  Share* share = nullptr;
  float* absolute_maximum = nullptr;  // As a fraction of the partition.
};

struct Division {
  const Policy& policy;
  const Resources& cluster;  // All partitions together.
  const Resources& total;    // This partition.
  const QueueConfig& parent;
  const Capacity& parent_capacity;
  const Share& parent_share;
  float parent_absolute_maximum;
  std::span<const Claimant> children;
};

void divide_in_legacy_mode(const Division& division);
void divide_by_vectors(const Division& division);

// `amount` over `whole`, or 0 if `whole` is nothing.
inline float fraction_of(const Calculator& calculator, const Resources& total, const Resources& amount,
                         const Resources& whole) {
  const float fraction = calculator.divide(total, amount, whole);
  return std::isfinite(fraction) ? fraction : 0;
}

inline void add_configured(Resources& sum, const Resources& amount) {
  sum = map_lanes<kMaxResourceTypes>(
      [&](std::size_t type) { return std::min(sum[type] + amount[type], kMaxConfiguredSum); });
}

}  // namespace allot
