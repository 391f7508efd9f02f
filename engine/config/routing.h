#pragma once

// Which leaf an application goes to, whether it may, and on what terms.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "allot/error.h"
#include "engine/config/policy.h"
#include "engine/config/shares.h"

namespace allot {

struct Submitter {
  std::string_view user;
  std::span<const std::string> groups;
  std::string_view app_name;
  std::string_view queue;  // As the user named it; empty if not at all.
  std::string_view workflow;
};

struct Route {
  QueueIndex leaf = kNoQueue;
  PolicyPtr grown;  // Set if queues had to be created. `leaf` is then an index into it.
};

// Applies the mapping rules, creates queues where allowed, and checks the submit ACL. State and counts
// are left to the caller. `partitions` tells a managed parent what its capacity comes to.
Result<Route> route(const Policy& policy, const Submitter& who, std::span<const Partition> partitions = {});

// The queue's default if none is given, clamped to the cluster's maximum, and checked against the ACL.
Result<int> app_priority(const Policy& policy, QueueIndex leaf, const Submitter& who,
                         std::optional<int> wanted);

// Nothing for an application that may run for ever.
std::optional<Duration> app_lifetime(const QueueConfig& leaf, std::optional<Duration> wanted);

// How long a created queue may stay without applications or children; nothing if it stays for ever.
std::optional<Duration> idle_lifetime(const Policy& policy, QueueIndex created);
// Each of `created` has no children.
PolicyPtr without_queues(const Policy& policy, std::span<const QueueIndex> created);

// A managed parent gives its template's capacity to leaves that have applications, oldest first, while
// it has capacity left, and takes it from those that have none. `busy` lists the created leaves that have
// applications, by their oldest. Null if nothing changes.
PolicyPtr rebalance_managed_leaves(const Policy& policy, std::span<const Partition> partitions,
                                   std::span<const QueueIndex> busy);

}  // namespace allot
