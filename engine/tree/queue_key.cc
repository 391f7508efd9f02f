#include "engine/tree/queue_key.h"

#include <algorithm>
#include <cassert>
#include <functional>
#include <numeric>

namespace allot {
namespace {

// The larger configured amount wins a tie, then the larger capacity.
bool wins_tie(const Share& left, const Share& right) {
  if (is_zero(left.configured_minimum) && is_zero(right.configured_minimum)) {
    return left.absolute_capacity > right.absolute_capacity;
  }
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    const std::int64_t lead = left.configured_minimum[type] - right.configured_minimum[type];
    if (lead != 0) return lead > 0;
  }
  return false;
}

void add_priorities(const Policy& policy, const std::vector<QueueIndex>& children,
                    std::vector<QueueKeyParts>& parts) {
  std::vector<int> priorities;
  priorities.reserve(children.size());
  for (const QueueIndex child : children) priorities.push_back(policy.queue(child).priority);
  std::ranges::sort(priorities, std::greater<>());
  priorities.erase(std::unique(priorities.begin(), priorities.end()), priorities.end());
  for (std::size_t at = 0; at < children.size(); ++at) {
    const auto found =
        std::ranges::lower_bound(priorities, policy.queue(children[at]).priority, std::greater<>());
    const auto rank = std::min<QueueKey>(found - priorities.begin(), (1U << kPriorityRankBits) - 1);
    parts[at].fixed |= rank << kPriorityShift;
    parts[at].if_satisfied = kSatisfiedBit;
  }
}

}  // namespace

std::vector<QueueKeyParts> child_key_parts(const Policy& policy, const Shares& shares, QueueIndex parent,
                                           PartitionIndex partition) {
  const std::vector<QueueIndex>& children = policy.queue(parent).children;
  assert(children.size() <= (1U << kTieRankBits));
  const auto share = [&](std::size_t at) -> const Share& { return shares.of(children[at], partition); };
  std::vector<std::size_t> order(children.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t left, std::size_t right) {
    return left < right ? !wins_tie(share(right), share(left)) : wins_tie(share(left), share(right));
  });

  std::vector<QueueKeyParts> parts(children.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const Share& child = share(order[rank]);
    parts[order[rank]].fixed =
        rank | (child.accessible ? 0 : kNoAccessBit) | (child.absolute_capacity > 0 ? 0 : kNoCapacityBit);
  }
  if (policy.queue(parent).child_order == ChildOrder::priority_utilization)
    add_priorities(policy, children, parts);
  return parts;
}

}  // namespace allot
