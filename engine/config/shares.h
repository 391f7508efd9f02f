#pragma once

// What a policy's capacities come to on a cluster of a given size.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "allot/resources.h"
#include "engine/config/policy.h"

namespace allot {

using PartitionIndex = std::uint32_t;
inline constexpr PartitionIndex kDefaultPartition = 0;

struct Partition {
  std::string label;  // Empty for the default partition.
  bool exclusive = true;
  Resources total;
};

// One queue in one partition.
struct Share {
  Resources guaranteed;
  Resources maximum;
  Resources configured_minimum;  // Zero unless the capacity is written as an absolute amount.
  Resources ratio_base;          // The denominator of the used and reserved ratios.
  float absolute_capacity = 0;
  float am_percent = 0;
  bool accessible = false;
};

struct AppLimits {
  std::int64_t per_queue = 0;
  std::int64_t per_user = 0;
};

struct Shares {
  std::size_t partitions = 0;
  std::vector<Share> cells;           // By queue index, then partition.
  std::vector<AppLimits> app_limits;  // By queue index; leaves only.

  [[nodiscard]] const Share& of(QueueIndex queue, PartitionIndex partition) const {
    return cells[(queue * partitions) + partition];
  }
};

// `partitions[0]` is the default partition.
Shares compute_shares(const Policy& policy, std::span<const Partition> partitions);

Resources total_of(std::span<const Partition> partitions);
// `partitions`, then an empty one for each other label that the policy names.
std::vector<Partition> with_every_label(const Policy& policy, std::span<const Partition> partitions);

}  // namespace allot
