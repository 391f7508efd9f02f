#include "engine/config/capacity/managed.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "engine/config/capacity/division.h"
#include "engine/config/routing.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

constexpr float kTolerance = 0.001F;

// One label of one managed parent, in fractions of the partition.
struct Budget {
  float whole = 0;
  float per_leaf = 0;
  float given = 0;

  [[nodiscard]] bool has_room() const { return whole - given + kTolerance >= per_leaf; }
};

bool holds(const QueueConfig& leaf, std::string_view label) {
  const Capacity* capacity = capacity_in(leaf.capacities, label);
  return leaf.created && capacity != nullptr && !capacity->withheld;
}

class Budgets {
 public:
  Budgets(const Policy& policy, std::span<const Partition> partitions)
      : policy_(policy),
        partitions_(with_every_label(policy, partitions)),
        shares_(compute_shares(policy, partitions_)) {}

  [[nodiscard]] Budget of(QueueIndex index, const Capacity& offered) const {
    const QueueConfig& parent = policy_.queue(index);
    const auto partition = std::ranges::find(partitions_, offered.label, &Partition::label);
    const bool depends_on_nodes = !policy_.legacy_capacities || parent.capacities.front().absolute;
    Budget budget{.whole = shares_.of(index, static_cast<PartitionIndex>(partition - partitions_.begin()))
                               .absolute_capacity};
    if (depends_on_nodes && is_zero(partition->total)) budget.whole = 1;
    budget.per_leaf = template_fraction(policy_, parent, offered, total_of(partitions_)) * budget.whole;
    return budget;
  }

 private:
  const Policy& policy_;
  std::vector<Partition> partitions_;
  Shares shares_;
};

// The policy's leaves, copied as they are changed.
class Rebalance {
 public:
  explicit Rebalance(const Policy& policy) : policy_(policy) {}

  void divide(const QueueConfig& parent, std::span<const QueueIndex> busy, std::string_view label,
              Budget budget) {
    absl::flat_hash_set<QueueIndex> holders;
    for (const QueueIndex leaf : busy) {
      if (holds(policy_.queue(leaf), label) && holders.insert(leaf).second) budget.given += budget.per_leaf;
    }
    for (const QueueIndex leaf : busy) {
      if (budget.has_room() && holders.insert(leaf).second) budget.given += budget.per_leaf;
    }
    for (const QueueIndex leaf : parent.children) {
      const QueueConfig& config = policy_.queue(leaf);
      if (config.created && holds(config, label) != holders.contains(leaf)) flip(leaf, label);
    }
  }

  PolicyPtr result() {
    if (changed_.empty()) return nullptr;
    auto next = std::make_shared<Policy>(policy_);
    for (auto& [index, leaf] : changed_) next->queues[index] = std::make_shared<QueueConfig>(std::move(leaf));
    next->reindex();
    return next;
  }

 private:
  void flip(QueueIndex leaf, std::string_view label) {
    for (Capacity& capacity : changed_.try_emplace(leaf, policy_.queue(leaf)).first->second.capacities) {
      if (capacity.label == label) capacity.withheld = !capacity.withheld;
    }
  }

  const Policy& policy_;
  absl::flat_hash_map<QueueIndex, QueueConfig> changed_;
};

}  // namespace

float template_fraction(const Policy& policy, const QueueConfig& parent, const Capacity& offered,
                        const Resources& cluster) {
  const Capacity* own = capacity_in(parent.capacities, offered.label);
  if (!offered.absolute || own == nullptr) return offered.fraction;
  return fraction_of(policy.calculator, is_zero(cluster) ? own->minimum : cluster, offered.minimum,
                     own->minimum);
}

Status endow_new_leaf(const Policy& policy, std::span<const Partition> partitions, QueueConfig& leaf) {
  const QueueConfig& parent = policy.queue(leaf.parent);
  const Budgets budgets(policy, partitions);
  for (Capacity& capacity : leaf.capacities) {
    Budget budget = budgets.of(leaf.parent, capacity);
    for (const QueueIndex sibling : parent.children) {
      if (holds(policy.queue(sibling), capacity.label)) budget.given += budget.per_leaf;
    }
    if (parent.refuses_leaves_when_full && capacity.label.empty() &&
        budget.per_leaf + budget.given > budget.whole) {
      return fail(ErrorCode::limit, "cannot create {}: all of {}'s capacity is given out", leaf.path,
                  parent.path);
    }
    // The division by vectors itself gives nothing to a leaf that does not fit.
    capacity.withheld = policy.legacy_capacities && !budget.has_room();
  }
  return {};
}

PolicyPtr rebalance_managed_leaves(const Policy& policy, std::span<const Partition> partitions,
                                   std::span<const QueueIndex> busy) {
  absl::flat_hash_map<QueueIndex, std::vector<QueueIndex>> busy_by_parent;
  for (const QueueIndex leaf : busy) busy_by_parent[policy.queue(leaf).parent].push_back(leaf);
  std::optional<Budgets> budgets;
  Rebalance rebalance(policy);
  for (const QueueIndex index : policy.top_down) {
    const QueueConfig& parent = policy.queue(index);
    for (const Capacity& offered : parent.leaf_template) {
      if (!budgets) budgets.emplace(policy, partitions);
      rebalance.divide(parent, busy_by_parent[index], offered.label, budgets->of(index, offered));
    }
  }
  return rebalance.result();
}

}  // namespace allot
