#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "allot/scheduler.h"

namespace allot::stress {

inline constexpr std::int64_t kPlenty = 100'000'000;

inline void must(const Status& status) {
  if (!status) throw std::runtime_error(status.error().message);
}

template <class T>
T must(Result<T> result) {
  must(result.status());
  return *std::move(result);
}

// Leaves q0, q1 and so on with these percentages, in which one user may have the whole cluster.
inline Config flat_queues(const std::vector<int>& percentages) {
  const std::string prefix = "yarn.scheduler.capacity.";
  Config config;
  std::string names;
  for (std::size_t at = 0; at < percentages.size(); ++at) {
    const std::string name = fmt::format("q{}", at);
    names += (at == 0 ? "" : ",") + name;
    config.set(prefix + "root." + name + ".capacity", std::to_string(percentages[at]));
  }
  return config.set(prefix + "root.queues", names)
      .set(prefix + "user-limit-factor", "-1")
      .set(prefix + "resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator")
      .set(prefix + "per-node-heartbeat.maximum-offswitch-assignments", "100");
}

// A scheduler, and all that it has said. Sizes are in units of 1 GB and one core.
struct Rig {
  explicit Rig(const Options& options, const Config& config = flat_queues({50, 50}))
      : scheduler(must(Scheduler::create(config, options))) {}

  static Resources units(std::int64_t count) { return Resources{1024, 1} * count; }

  // A node's tag is its index in `nodes`.
  void add_nodes(int count, int size) {
    for (; count > 0; --count) {
      nodes.push_back(must(scheduler.add_node(
          {.name = fmt::format("n{}", nodes.size()), .resources = units(size), .tag = nodes.size()})));
    }
  }

  AppId start_app(const std::string& queue, std::int64_t containers, int size = 1) {
    const AppId app = must(scheduler.submit({.user = "user", .queue = queue}));
    must(scheduler.ask({.app = app, .size = units(size), .count = containers}));
    return app;
  }

  void settle() {
    must(scheduler.audit());
    scheduler.drain(events);
  }

  [[nodiscard]] std::vector<Event> heard(EventKind kind) const {
    std::vector<Event> found;
    std::ranges::copy_if(events, std::back_inserter(found),
                         [&](const Event& event) { return event.kind == kind; });
    return found;
  }

  PartitionMetrics root() { return scheduler.queues().front().partitions.front(); }

  Scheduler scheduler;
  std::vector<NodeId> nodes;
  std::vector<Event> events;
};

}  // namespace allot::stress
