#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "engine/cluster/layout.h"
#include "engine/config/policy.h"
#include "engine/config/shares.h"

namespace allot {

struct ClusterState {
  PolicyPtr policy;
  std::shared_ptr<const Layout> layout;
  std::vector<Partition> partitions;
  std::int64_t nodes = 0;
  bool recovering = false;
  std::uint64_t upheavals = 0;  // Counts every change but those to created queues.

  [[nodiscard]] Resources total() const {
    Resources sum;
    for (const Partition& partition : partitions) sum += partition.total;
    return sum;
  }
};

// The tree and its limits at one moment. Immutable; any thread may read it.
class Snapshot : public ClusterState {
 public:
  explicit Snapshot(ClusterState state) : ClusterState(std::move(state)) {}

  // Computed on first use, so that a run of node joins costs one computation.
  [[nodiscard]] const Shares& shares() const {
    std::call_once(computed_, [this] { shares_ = compute_shares(*policy, partitions); });
    return shares_;
  }

 private:
  mutable std::once_flag computed_;
  mutable Shares shares_;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

}  // namespace allot
