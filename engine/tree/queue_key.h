#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/config/policy.h"
#include "engine/config/shares.h"

namespace allot {

// A queue's place among its siblings as one integer, so the order is total whatever the floats do.
// From the top: cannot access the label, has no capacity, is at or over its guarantee (under the priority
// policy), the rank of its priority, the bits of its used ratio, its rank in a tie.
using QueueKey = std::uint64_t;

inline constexpr int kTieRankBits = 17;
inline constexpr int kRatioBits = 31;
inline constexpr int kPriorityRankBits = 11;
inline constexpr int kPriorityShift = kTieRankBits + kRatioBits;
inline constexpr QueueKey kSatisfiedBit = QueueKey{1} << (kPriorityShift + kPriorityRankBits);
inline constexpr QueueKey kNoCapacityBit = kSatisfiedBit << 1U;
inline constexpr QueueKey kNoAccessBit = kSatisfiedBit << 2U;

constexpr std::uint32_t tie_rank(QueueKey key) {
  return static_cast<std::uint32_t>(key & ((QueueKey{1} << kTieRankBits) - 1));
}

// Added to a key, raises its ratio by between a half and the whole of `fraction`.
constexpr QueueKey ratio_bias(double fraction) {
  return static_cast<QueueKey>(fraction * (1U << 23U)) << kTieRankBits;
}

// The parts of a key that usage does not change.
struct QueueKeyParts {
  QueueKey fixed = 0;
  QueueKey if_satisfied = 0;

  [[nodiscard]] QueueKey with_ratio(float ratio) const {
    const QueueKey bits = std::bit_cast<std::uint32_t>(ratio) & ((1U << kRatioBits) - 1);
    return fixed | (bits << kTieRankBits) | (ratio >= 1 ? if_satisfied : 0);
  }
};

// For each child of `parent`, in the order of its list.
std::vector<QueueKeyParts> child_key_parts(const Policy& policy, const Shares& shares, QueueIndex parent,
                                           PartitionIndex partition);

}  // namespace allot
