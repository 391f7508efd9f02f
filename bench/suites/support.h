#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "allot/scheduler.h"

namespace allot::bench {

// A figure from a run in which something was refused would mean nothing.
inline void require(const Status& status) {
  if (status) return;
  fmt::print(stderr, "{}\n", status.error().message);
  std::abort();
}

template <class T>
T require(Result<T> result) {
  require(result.status());
  return *std::move(result);
}

inline std::string leaf_name(std::int64_t leaf) { return fmt::format("root.p{}.q{}", leaf / 20, leaf % 20); }

// Parents of twenty leaves each, with no limit that binds. `first_weight` varies it for a reload.
inline Config open_tree(int leaves, int first_weight = 1) {
  const std::string prefix = "yarn.scheduler.capacity.";
  Config config;
  config.set(prefix + "maximum-applications", "10000000")
      .set(prefix + "global-queue-max-application", "10000000");
  config.set(prefix + "maximum-am-resource-percent", "1")
      .set(prefix + "per-node-heartbeat.maximum-offswitch-assignments", "8");
  const auto add = [&](const std::string& path, int weight) {
    const std::size_t dot = path.rfind('.');
    const std::string siblings = prefix + path.substr(0, dot) + ".queues";
    const std::optional<std::string> before = require(config.get(siblings));
    config.set(siblings, (before ? *before + "," : "") + path.substr(dot + 1));
    config.set(prefix + path + ".capacity", fmt::format("{}w", weight));
  };
  for (int leaf = 0; leaf < leaves; ++leaf) {
    if (leaf % 20 == 0) add(fmt::format("root.p{}", leaf / 20), 1);
    add(leaf_name(leaf), leaf == 0 ? first_weight : 1);
    config.set(prefix + leaf_name(leaf) + ".user-limit-factor", "-1");
  }
  return config;
}

// Each is tagged with its index.
inline std::vector<NodeId> add_nodes(Scheduler& scheduler, std::size_t count) {
  std::vector<NodeId> nodes;
  while (nodes.size() < count) {
    nodes.push_back(require(scheduler.add_node(
        {.name = fmt::format("n{}", nodes.size()), .resources = {65536, 64}, .tag = nodes.size()})));
  }
  scheduler.settle();
  return nodes;
}

}  // namespace allot::bench
