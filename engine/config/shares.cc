#include "engine/config/shares.h"

#include <algorithm>

#include "engine/config/capacity/app_limits.h"
#include "engine/config/capacity/division.h"
#include "engine/config/capacity/managed.h"

namespace allot {
namespace {

// Fills in one partition's cells, from root down.
class PartitionShares {
 public:
  PartitionShares(const Policy& policy, const Resources& cluster, const Partition& partition,
                  std::span<Share> cells, std::size_t stride)
      : policy_(policy),
        cluster_(cluster),
        partition_(partition),
        cells_(cells),
        stride_(stride),
        absolute_maxima_(policy.queues.size()) {}

  void compute() {
    if (const Capacity* capacity = capacity_of(kRoot)) {
      share(kRoot) = {.guaranteed = partition_.total,
                      .maximum = partition_.total,
                      .configured_minimum = capacity->minimum,
                      .absolute_capacity = 1};
      absolute_maxima_[kRoot] = capacity->max_fraction;
    }
    for (const QueueIndex index : policy_.top_down) {
      if (!policy_.queue(index).leaf) divide(index);
      share(index).accessible = policy_.queue(index).can_access(partition_.label);
      share(index).ratio_base = ratio_base(index);
    }
  }

  Share& share(QueueIndex index) { return cells_[index * stride_]; }

 private:
  [[nodiscard]] const Capacity* capacity_of(QueueIndex index) const {
    return capacity_in(policy_.queue(index).capacities, partition_.label);
  }

  void divide(QueueIndex parent) {
    claimants_.clear();
    for (const QueueIndex child : policy_.queue(parent).children) {
      const Capacity* capacity = capacity_of(child);
      if (capacity == nullptr) continue;
      share(child).am_percent = capacity->am_percent;
      if (!capacity->withheld) share(child).configured_minimum = capacity->minimum;
      claimants_.push_back({capacity, &share(child), &absolute_maxima_[child]});
    }
    const Capacity* own = capacity_of(parent);
    const Capacity none;
    const Division division{policy_,
                            cluster_,
                            partition_.total,
                            policy_.queue(parent),
                            own != nullptr ? *own : none,
                            share(parent),
                            absolute_maxima_[parent],
                            claimants_};
    if (policy_.legacy_capacities)
      divide_in_legacy_mode(division);
    else
      divide_by_vectors(division);
  }

  Resources ratio_base(QueueIndex index) {
    const Calculator& calculator = policy_.calculator;
    const QueueConfig& queue = policy_.queue(index);
    const Capacity* offered = queue.created && share(index).absolute_capacity == 0
                                  ? capacity_in(policy_.queue(queue.parent).leaf_template, partition_.label)
                                  : nullptr;
    if (offered == nullptr)
      return calculator.max(partition_.total, share(index).guaranteed, calculator.minimum());
    const float fraction = template_fraction(policy_, policy_.queue(queue.parent), *offered, cluster_) *
                           share(queue.parent).absolute_capacity;
    return calculator.max(partition_.total, Calculator::scale(partition_.total, fraction),
                          calculator.minimum());
  }

  const Policy& policy_;
  const Resources& cluster_;
  const Partition& partition_;
  std::span<Share> cells_;
  std::size_t stride_;
  std::vector<float> absolute_maxima_;
  std::vector<Claimant> claimants_;
};

}  // namespace

Resources total_of(std::span<const Partition> partitions) {
  Resources total;
  for (const Partition& partition : partitions) total += partition.total;
  return total;
}

std::vector<Partition> with_every_label(const Policy& policy, std::span<const Partition> partitions) {
  std::vector<Partition> all(partitions.begin(), partitions.end());
  for (const Capacity& capacity : policy.queue(kRoot).capacities) {
    const bool declared =
        std::ranges::find(partitions, capacity.label, &Partition::label) != partitions.end();
    if (!declared) all.push_back({.label = capacity.label});
  }
  return all;
}

Shares compute_shares(const Policy& policy, std::span<const Partition> partitions) {
  Shares shares{.partitions = partitions.size(),
                .cells = std::vector<Share>(policy.queues.size() * partitions.size()),
                .app_limits = std::vector<AppLimits>(policy.queues.size())};
  const Resources cluster = total_of(partitions);
  // A label that is not declared yet has no cells, but counts toward a leaf's limit on applications.
  const std::vector<Partition> all = with_every_label(policy, partitions);
  std::vector<float> largest(policy.queues.size());
  for (std::size_t next = 0; next < all.size(); ++next) {
    const bool declared = next < partitions.size();
    std::vector<Share> scratch(declared ? 0 : policy.queues.size());
    PartitionShares partition(policy, cluster, all[next],
                              declared ? std::span(shares.cells).subspan(next) : scratch,
                              declared ? partitions.size() : 1);
    partition.compute();
    for (const QueueIndex index : policy.top_down) {
      const Capacity* capacity = capacity_in(policy.queue(index).capacities, all[next].label);
      if (capacity == nullptr || capacity->weight_only) continue;
      largest[index] = std::max(largest[index], partition.share(index).absolute_capacity);
    }
  }
  for (const QueueIndex index : policy.top_down) {
    const QueueConfig& queue = policy.queue(index);
    if (queue.leaf) shares.app_limits[index] = app_limits_of(policy, queue, largest[index], is_zero(cluster));
  }
  return shares;
}

}  // namespace allot
