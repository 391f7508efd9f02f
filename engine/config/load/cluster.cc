#include "engine/config/load/cluster.h"

#include <algorithm>

namespace allot {
namespace {

HeartbeatRules read_heartbeat_rules(const Keys& scheduler) {
  const int most = scheduler.get<int>("CS.per-node-heartbeat.maximum-container-assignments");
  return {.multiple_assignments = scheduler.get<bool>("CS.per-node-heartbeat.multiple-assignments-enabled"),
          .max_assignments = most == -1 ? kUnlimited : most,
          .max_off_switch =
              std::max(1, scheduler.get<int>("CS.per-node-heartbeat.maximum-offswitch-assignments")),
          .continue_looking = scheduler.get<bool>("CS.reservations-continue-look-all-nodes")};
}

LocalityRules read_locality_rules(const Keys& scheduler) {
  return {.node_delay = scheduler.get<int>("CS.node-locality-delay"),
          .rack_additional_delay = scheduler.get<int>("CS.rack-locality-additional-delay"),
          .rack_full_reset = scheduler.get<bool>("CS.rack-locality-full-reset")};
}

int positive(const Keys& keys, Key key, int value) {
  if (value <= 0) keys.refuse(key, "must be more than 0");
  return value;
}

std::optional<Duration> read_expiry(const Keys& keys, Key key) {
  const std::optional<int> interval = keys.find<int>(key);
  return interval ? std::optional(Duration(positive(keys, key, *interval))) : std::nullopt;
}

void read_timers(const Keys& keys, const Keys& scheduler, Policy& policy) {
  policy.expiry = {.node = read_expiry(keys, "yarn.nm.liveness-monitor.expiry-interval-ms"),
                   .master = read_expiry(keys, "yarn.am.liveness-monitor.expiry-interval-ms"),
                   .unclaimed_grant =
                       read_expiry(keys, "yarn.resourcemanager.rm.container-allocation.expiry-interval-ms")};
  constexpr Key kReview = "yarn.resourcemanager.monitor.capacity.queue-management.monitoring-interval";
  policy.rebalance_interval = Duration(positive(keys, kReview, keys.get<int>(kReview)));
  constexpr Key kIdle = "CS.auto-queue-creation-v2.queue-expiration-time";
  policy.idle_queue_lifetime = std::chrono::seconds(std::max(0, scheduler.get<int>(kIdle)));
}

void read_app_limits(const Keys& scheduler, Policy& policy) {
  policy.max_applications = scheduler.get<int>("CS.maximum-applications");
  if (const int each = scheduler.get<int>("CS.global-queue-max-application"); each > 0) {
    policy.max_applications_per_queue = each;
  }
  if (const auto most = scheduler.find<int>("CS.user.max-parallel-apps"))
    policy.max_parallel_apps_per_user = *most;
  for (const std::string& user : scheduler.names_in("CS.user.*.max-parallel-apps")) {
    policy.max_parallel_apps_by_user[user] =
        scheduler.find<int>("CS.user.*.max-parallel-apps", user).value_or(0);
  }
}

}  // namespace

void read_cluster_rules(const Keys& keys, Policy& policy) {
  const Keys scheduler = keys.within(kSchedulerPrefix);
  policy.heartbeat = read_heartbeat_rules(scheduler);
  policy.locality = read_locality_rules(scheduler);
  policy.enforced_labels = keys.list("yarn.node-labels.exclusive-enforced-partitions");
  policy.legacy_capacities = scheduler.get<bool>("CS.legacy-queue-mode.enabled");
  read_timers(keys, scheduler, policy);
  read_app_limits(scheduler, policy);
}

}  // namespace allot
