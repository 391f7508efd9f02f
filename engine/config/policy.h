#pragma once

// A configuration after it has been read and checked. Immutable: a reload or a created queue makes a new one.

#include <absl/container/flat_hash_map.h>

#include <chrono>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "allot/config.h"
#include "allot/error.h"
#include "allot/resources.h"
#include "engine/config/capacity/capacity.h"
#include "engine/config/routing/access_list.h"
#include "engine/resources/calculator.h"

namespace allot {

// A queue keeps its index for as long as it exists. A removed queue's index may be used again.
using QueueIndex = std::uint32_t;
inline constexpr QueueIndex kRoot = 0;
inline constexpr QueueIndex kNoQueue = std::numeric_limits<QueueIndex>::max();
inline constexpr int kMaxQueueDepth = 32;
inline constexpr std::size_t kMaxQueues = 100'000;
inline constexpr std::int64_t kUnlimited = std::numeric_limits<std::int64_t>::max();

using Duration = std::chrono::milliseconds;

enum class ChildOrder : std::uint8_t { utilization, priority_utilization };
enum class AppOrder : std::uint8_t { fifo, fair, fifo_with_partitions, fifo_for_pending_apps };

// In seconds. Zero or less means no limit.
struct Lifetimes {
  std::int64_t maximum = -1;
  std::int64_t usual = -1;
  bool usual_is_set = false;  // Here or on an ancestor.
};

// With every default and inherited value filled in.
struct QueueConfig {
  std::string path;
  std::uint64_t serial = 0;  // Tells apart the queues that have had one index. Kept by a reload.
  QueueIndex parent = kNoQueue;
  std::vector<QueueIndex> children;  // Configured ones in order, then created ones in order of creation.
  bool leaf = false;
  bool creates_children = false;  // A parent under which a submit may create queues.
  bool created = false;           // Made by a submit, not by the configuration.
  bool stopped = false;
  int priority = 0;
  ChildOrder child_order = ChildOrder::utilization;
  std::int64_t max_parallel_apps = kUnlimited;
  Resources max_allocation;
  std::string default_label;
  bool any_label = false;
  std::vector<std::string> labels;
  std::vector<Capacity> capacities;  // The default partition's first.
  AccessList submitters;
  AccessList administrators;
  Lifetimes lifetimes;
  bool removed_when_idle = false;

  // Parents only.
  bool reservable = false;  // Its one child takes the applications that are sent to it.
  bool managed = false;     // It hands `leaf_template` to the leaves that it creates.
  std::vector<Capacity> leaf_template;
  bool refuses_leaves_when_full = false;
  std::int64_t max_children = 0;
  int max_created_depth = 0;

  // Leaves only.
  AppOrder app_order = AppOrder::fifo;
  bool size_based_weight = false;
  float minimum_user_limit_percent = 100;
  float user_limit_factor = 1;  // -1: no limit.
  absl::flat_hash_map<std::string, float> user_weights;
  std::vector<std::string> ordered_labels;       // fifo_with_partitions keeps a separate order for each.
  std::optional<std::int64_t> max_applications;  // As configured. Shares::app_limits has the limit.
  int default_priority = 0;
  std::vector<PriorityGrant> priority_grants;  // By rising maximum.

  [[nodiscard]] std::string_view name() const { return std::string_view(path).substr(path.rfind('.') + 1); }
  [[nodiscard]] bool can_access(std::string_view label) const;
};

struct HeartbeatRules {
  bool multiple_assignments = true;
  std::int64_t max_assignments = 100;  // kUnlimited for no cap.
  std::int64_t max_off_switch = 1;     // At least 1.
  bool continue_looking = true;        // reservations-continue-look-all-nodes
};

struct LocalityRules {
  std::int64_t node_delay = 40;
  std::int64_t rack_additional_delay = -1;
  bool rack_full_reset = true;
};

// Nothing expires unless its key is set.
struct ExpiryRules {
  std::optional<Duration> node;
  std::optional<Duration> master;
  std::optional<Duration> unclaimed_grant;
};

class Settings;
struct RoutingRules;

struct Policy {
  ResourceTypes types;
  Calculator calculator;
  Resources max_allocation;
  HeartbeatRules heartbeat;
  LocalityRules locality;
  ExpiryRules expiry;
  std::int64_t max_applications = 10000;
  std::vector<std::string> enforced_labels;  // yarn.node-labels.exclusive-enforced-partitions
  bool legacy_capacities = true;
  std::optional<std::int64_t> max_applications_per_queue;
  std::int64_t max_parallel_apps_per_user = kUnlimited;
  absl::flat_hash_map<std::string, std::int64_t> max_parallel_apps_by_user;
  Duration idle_queue_lifetime{};
  Duration rebalance_interval{};  // How often rebalance_managed_leaves() is due.
  std::shared_ptr<const RoutingRules> routing;
  std::shared_ptr<const Settings> settings;  // Queues that are created later read their keys here.

  std::vector<std::shared_ptr<const QueueConfig>> queues;  // By index; null where none is.
  std::vector<QueueIndex> top_down;                        // Every queue, each after its parent.
  std::vector<std::string> warnings;                       // One for each key that is not acted on.
  // Paths and last names, viewing into `queues`. A last name that several have maps to kNoQueue.
  absl::flat_hash_map<std::string_view, QueueIndex> names;
  std::uint64_t last_serial = 0;

  [[nodiscard]] const QueueConfig& queue(QueueIndex index) const { return *queues[index]; }
  // By full path, or by a last name that only one queue has.
  Result<QueueIndex> find(std::string_view name) const;
  // The same, but kNoQueue where find() fails.
  [[nodiscard]] QueueIndex index_of(std::string_view name) const;
  [[nodiscard]] std::int64_t max_parallel_apps_of(std::string_view user) const;

  // Derives `top_down` and `names` from `queues`.
  void reindex();
};

using PolicyPtr = std::shared_ptr<const Policy>;

Result<PolicyPtr> load_policy(const Config& config);

// Created queues are carried over. Refuses what YARN refuses whatever is running; the caller checks
// that no leaf that goes away, or becomes a parent, still has applications. A managed parent's leaves
// come back without capacity, so rebalance_managed_leaves() must follow.
Result<PolicyPtr> reload_policy(const Policy& current, const Config& config);

}  // namespace allot
