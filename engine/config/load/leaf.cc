#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/config/keys/text.h"
#include "engine/config/load/queue.h"

namespace allot {
namespace {

struct OrderName {
  AppOrder order;
  std::string_view name;
  std::string_view java_class;
};

constexpr std::string_view kOrderPackage = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy.";
constexpr auto kOrders = std::to_array<OrderName>({
    {AppOrder::fifo, "fifo", "FifoOrderingPolicy"},
    {AppOrder::fair, "fair", "FairOrderingPolicy"},
    {AppOrder::fifo_with_partitions, "fifo-with-partitions", "FifoOrderingPolicyWithExclusivePartitions"},
    {AppOrder::fifo_for_pending_apps, "fifo-for-pending-apps", "FifoOrderingPolicyForPendingApps"},
});

AppOrder read_app_order(const Keys& keys) {
  const auto written = keys.get<std::string>("LEAF.ordering-policy");
  for (const OrderName& known : kOrders) {
    const bool by_class =
        written.starts_with(kOrderPackage) && written.substr(kOrderPackage.size()) == known.java_class;
    if (by_class || trimmed(written) == known.name) return known.order;
  }
  keys.refuse("LEAF.ordering-policy",
              "a leaf's order is fifo, fair, fifo-with-partitions or fifo-for-pending-apps");
  return AppOrder::fifo;
}

void read_order(const Keys& keys, QueueConfig& leaf) {
  leaf.app_order = read_app_order(keys);
  if (leaf.app_order == AppOrder::fair) {
    leaf.size_based_weight = keys.get<bool>("LEAF.ordering-policy.fair.enable-size-based-weight");
  } else if (leaf.app_order == AppOrder::fifo_with_partitions) {
    leaf.ordered_labels = keys.list("LEAF.ordering-policy.exclusive-enforced-partitions");
  }
}

void read_user_limits(const QueueSource& source, QueueConfig& leaf) {
  const Keys keys =
      source.origin == Origin::plan_default ? source.scheduler.within(source.parent->path) : source.keys;
  leaf.minimum_user_limit_percent =
      keys.find<float>("LEAF.minimum-user-limit-percent")
          .value_or(source.scheduler.get<float>("CS.minimum-user-limit-percent"));
  leaf.user_limit_factor = source.origin == Origin::flexible
                               ? source.templates.find<float>("LEAF.user-limit-factor").value_or(-1)
                               : keys.find<float>("LEAF.user-limit-factor")
                                     .value_or(source.scheduler.get<float>("CS.user-limit-factor"));
  const float heaviest = 100 / std::min(100.0F, leaf.minimum_user_limit_percent);
  for (const auto& [user, weight] : leaf.user_weights) {
    if (weight >= 0 && weight <= heaviest) continue;
    source.own.refuse(
        "QUEUE.user-settings.*.weight",
        fmt::format("{}'s weight of {} must be from 0 to 100 / minimum-user-limit-percent, which is {} in {}",
                    user, weight, heaviest, leaf.path),
        user);
  }
}

void read_priorities(const Keys& keys, QueueConfig& leaf) {
  leaf.default_priority = keys.get<int>("LEAF.default-application-priority");
  constexpr Key kKey = "LEAF.acl_application_max_priority";
  Result<std::vector<PriorityGrant>> grants = parse_priority_grants(keys.get<std::string>(kKey));
  if (grants)
    leaf.priority_grants = *std::move(grants);
  else
    keys.refuse(kKey, grants.error().message);
}

}  // namespace

void read_leaf(const QueueSource& source, QueueConfig& queue) {
  read_order(source.keys, queue);
  read_user_limits(source, queue);
  read_priorities(source.keys, queue);
  // A managed parent's leaves have no such limit.
  if (source.origin != Origin::managed) {
    const int most = source.keys.find<int>("LEAF.maximum-applications").value_or(-1);
    if (most >= 0) queue.max_applications = most;
  }
  if (!queue.can_access(queue.default_label)) {
    source.keys.refuse("QUEUE.default-node-label-expression",
                       fmt::format("{} may not use '{}'", queue.path, queue.default_label));
  }
}

}  // namespace allot
