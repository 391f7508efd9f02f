// Queues coming, changing and going.

#include <algorithm>

#include "actors/admission/admission.h"
#include "engine/support/errors.h"

namespace allot {

void Admission::install(PolicyPtr policy) {
  policy_ = std::move(policy);
  hub_.change_cluster([&](ClusterState& cluster) { cluster.policy = policy_; });
}

Status Admission::reload(const Config& config) {
  Result<PolicyPtr> next = reload_policy(*policy_, config);
  ALLOT_TRY(next);
  if ((*next)->types != policy_->types) return invalid("a reload cannot change yarn.resource-types");
  assert((*next)->calculator.dominant() == policy_->calculator.dominant());
  ALLOT_TRY(check_vacated(**next));
  PolicyPtr balanced = rebalanced(**next);
  install(balanced ? std::move(balanced) : *std::move(next));
  promote();
  return {};
}

Status Admission::check_vacated(const Policy& next) const {
  for (const QueueIndex index : policy_->top_down) {
    const QueueConfig& queue = policy_->queue(index);
    const QueueConfig* successor = index < next.queues.size() ? next.queues[index].get() : nullptr;
    if (!counts_.tenanted(index) ||
        (successor != nullptr && successor->serial == queue.serial && successor->leaf))
      continue;
    return fail(ErrorCode::not_ready, "queue {} still has applications or containers, so it must stay a leaf",
                queue.path);
  }
  return {};
}

void Admission::remove_idle_queues() {
  std::vector<QueueIndex> expired;
  for (const QueueIndex index : policy_->top_down) {
    const QueueConfig& queue = policy_->queue(index);
    if (!queue.created) continue;
    const std::optional<Duration> lifetime = idle_lifetime(*policy_, index);
    if (!lifetime || !queue.children.empty() || counts_.tenanted(index)) {
      idle_since_.erase(queue.serial);
    } else if (hub_.now() - idle_since_.try_emplace(queue.serial, hub_.now()).first->second >= *lifetime) {
      idle_since_.erase(queue.serial);
      expired.push_back(index);
    }
  }
  if (!expired.empty()) install(without_queues(*policy_, expired));
}

PolicyPtr Admission::rebalanced(const Policy& policy) const {
  std::vector<QueueIndex> busy;
  for (const QueueIndex index : policy.top_down) {
    if (policy.queue(index).created && !counts_.apps_in(index).empty()) busy.push_back(index);
  }
  std::ranges::sort(busy, {}, [&](QueueIndex leaf) { return *counts_.apps_in(leaf).begin(); });
  return rebalance_managed_leaves(policy, hub_.snapshot()->partitions, busy);
}

}  // namespace allot
