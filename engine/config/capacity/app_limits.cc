#include "engine/config/capacity/app_limits.h"

#include <algorithm>

#include "engine/resources/rounding.h"

namespace allot {
namespace {

bool is_given_in_amounts(const Policy& policy, const Capacity& capacity) {
  if (policy.legacy_capacities) return capacity.absolute;
  const auto is_amount = [](const Portion& portion) { return portion.kind == Portion::Kind::amount; };
  return !capacity.portions.empty() && std::ranges::all_of(capacity.portions, is_amount);
}

std::int64_t queue_limit(const Policy& policy, const QueueConfig& leaf, float capacity, bool empty_cluster) {
  if (leaf.max_applications) return *leaf.max_applications;
  const std::int64_t base =
      std::min(policy.max_applications_per_queue.value_or(kUnlimited), policy.max_applications);
  if (empty_cluster && !policy.legacy_capacities) return base;
  if (policy.max_applications_per_queue && !is_given_in_amounts(policy, leaf.capacities.front())) return base;
  return rounding::truncate(static_cast<float>(base) * capacity);
}

}  // namespace

AppLimits app_limits_of(const Policy& policy, const QueueConfig& leaf, float largest_capacity,
                        bool empty_cluster) {
  // Such a leaf may have no capacity for the moment, and must be able to wait for some.
  if (leaf.created && policy.queue(leaf.parent).managed) return {kUnlimited, kUnlimited};
  const std::int64_t limit = queue_limit(policy, leaf, largest_capacity, empty_cluster);
  if (leaf.user_limit_factor == -1) return {limit, limit};
  const float per_user =
      static_cast<float>(limit) * (leaf.minimum_user_limit_percent / 100) * leaf.user_limit_factor;
  return {limit, std::min(limit, rounding::truncate(per_user))};
}

}  // namespace allot
