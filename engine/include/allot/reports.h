#pragma once

// The books, as a host reads them.

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "allot/ids.h"
#include "allot/resources.h"

namespace allot {

// One queue in one partition. A parent's figures are the sums of its leaves'.
struct PartitionMetrics {
  std::string label;
  Resources guaranteed;
  Resources maximum;
  Resources allocated;
  Resources reserved;
  Resources pending;
  Resources available;  // The guarantee less what is used, and never below zero.
  Resources am_used;
  Resources am_limit;    // Leaves only.
  float used_ratio = 0;  // Over the guarantee, which is taken to be at least the minimum allocation.
  float reserved_ratio = 0;
  float absolute_used_ratio = 0;  // Over the partition's total.
  float absolute_reserved_ratio = 0;
  std::int64_t containers = 0;
  std::int64_t reserved_containers = 0;
  std::int64_t pending_containers = 0;

  // What limits are checked against.
  [[nodiscard]] Resources used() const { return allocated + reserved; }
};

struct UserPartitionMetrics {
  std::string label;
  Resources allocated;
  Resources reserved;
  Resources pending;
  Resources limit;      // The user limit at this moment.
  Resources available;  // The limit less what is used, and never below zero.
  Resources am_used;
  std::int64_t containers = 0;

  [[nodiscard]] Resources used() const { return allocated + reserved; }
};

struct UserReport {
  std::string user;
  std::vector<UserPartitionMetrics> partitions;
  std::int64_t active_apps = 0;
  std::int64_t waiting_apps = 0;
  std::chrono::milliseconds oldest_wait{};
};

struct QueueReport {
  std::string path;
  bool leaf = false;
  bool stopped = false;
  std::vector<PartitionMetrics> partitions;  // The default partition first, then labels as they were added.
  Resources allocated;                       // These three are sums over the partitions.
  Resources pending;
  Resources available;
  std::int64_t containers = 0;
  std::int64_t active_apps = 0;
  std::int64_t waiting_apps = 0;            // Held by an AM limit or a parallel limit.
  std::chrono::milliseconds oldest_wait{};  // Since an open ask last began or was served.

  // Leaves only.
  std::int64_t max_apps = 0;
  Resources max_allocation;
  std::vector<UserReport> users;
};

struct AppReport {
  AppId id;
  std::uint64_t tag = 0;
  std::string name;
  std::string user;
  std::string queue;
  int priority = 0;
  bool active = false;  // Past the AM and parallel limits.
  Resources allocated;
  Resources reserved;
  Resources pending;
  Resources headroom;
  std::int64_t containers = 0;
};

struct NodeReport {
  NodeId id;
  std::uint64_t tag = 0;
  std::string name;
  std::string rack;
  std::string label;
  Resources total;
  Resources allocated;
  Resources available;  // Never below zero.
  std::int64_t containers = 0;
  bool draining = false;
  std::optional<AppId> reserved_for;
  Resources reserved;
};

}  // namespace allot
