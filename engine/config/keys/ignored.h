#pragma once

// Keys of YARN's scheduler that allot knows and does not act on.

#include <array>
#include <string_view>

#include "engine/config/keys/table.h"

namespace allot {

inline constexpr std::string_view kNoPreemption = "preemption is not built";
inline constexpr std::string_view kNoPlans = "reservation plans are not built";
inline constexpr std::string_view kOneNode = "nodes are offered one at a time, at their heartbeats";
inline constexpr std::string_view kHostReloads = "the host stores the configuration and reloads it";
inline constexpr std::string_view kHostRecovers = "the host decides what is recovered";

// Names are as in kKeys, and cover every key that starts with them. `meaning` is the reason.
// clang-format off
inline constexpr auto kIgnoredKeys = std::to_array<KeyInfo>({
  {"yarn.resourcemanager.monitor.capacity.preemption.", "", kNoPreemption},
  {"yarn.resourcemanager.scheduler.monitor.", "", kNoPreemption},
  {"CS.lazy-preemption-enabled", "", kNoPreemption},
  {"CS.ordering-policy.priority-utilization.underutilized-preemption.", "", kNoPreemption},
  {"QUEUE.disable_preemption", "", kNoPreemption},
  {"QUEUE.intra-queue-preemption.", "", kNoPreemption},
  {"yarn.resourcemanager.reservation-system.", "", kNoPlans},
  {"yarn.acl.reservation-enable", "", kNoPlans},
  {"QUEUE.reservation-", "", kNoPlans},
  {"QUEUE.show-reservations-as-queues", "", kNoPlans},
  {"QUEUE.average-capacity", "", kNoPlans},
  {"QUEUE.instantaneous-max-capacity", "", kNoPlans},
  {"QUEUE.acl_submit_reservations", "", kNoPlans},
  {"QUEUE.acl_list_reservations", "", kNoPlans},
  {"QUEUE.acl_administer_reservations", "", kNoPlans},
  {"CS.multi-node-", "", kOneNode},
  {"QUEUE.multi-node-", "", kOneNode},
  {"CS.skip-allocate-on-nodes-with-reserved-containers", "", kOneNode},
  {"yarn.scheduler.skip.node.multiplier", "", kOneNode},
  {"yarn.scheduler.configuration.", "", kHostReloads},
  {"CS.queue.auto.refresh.", "", kHostReloads},
  {"yarn.resourcemanager.recovery.", "", kHostRecovers},
  {"yarn.resourcemanager.work-preserving-recovery.", "", kHostRecovers},
  {"CS.application.fail-fast", "", kHostRecovers},
  {"yarn.resourcemanager.placement-constraints.", "", "placement constraints are not built"},
  {"yarn.resourcemanager.am.max-attempts", "", "the host decides whether an application gets another attempt"},
  {"yarn.resourcemanager.scheduler.class", "", "allot always schedules as the CapacityScheduler does"},
  {"yarn.scheduler.fair.", "", "it belongs to the Fair Scheduler"},
  {"CS.schedule-asynchronously.", "", "the host chooses the number of threads"},
  {"CS.user-metrics.enable", "", "metrics for users are always kept"},
  {"yarn.node-labels.enabled", "", "labels are always on"},
  {"yarn.node-labels.configuration-type", "", "the host gives each node its label"},
  {"yarn.admin.acl", "", "the host decides who may administer the cluster"},
  {"yarn.workflow-id.tag-prefix", "", "the host names an application's workflow directly"},
  {"yarn.scheduler.include-port-in-node-name", "", "the host names the nodes"},
  {"yarn.resourcemanager.resource-profiles.", "", "asks give amounts, not profiles"},
  {"yarn.resourcemanager.opportunistic-container-allocation.", "", "every container is guaranteed"},
  {"yarn.resourcemanager.auto-update.containers", "", "containers cannot be resized"},
  {"yarn.resourcemanager.activities-manager.", "", "activity traces are not kept"},
  {"yarn.scheduler.app-placement-allocator.class", "", "Java classes cannot be run"},
  {"QUEUE.auto-create-child-queue.management-policy", "", "a managed leaf always gets its template's capacity or none"},
});
// clang-format on

}  // namespace allot
