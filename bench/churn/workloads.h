#pragma once

// The churn benchmark's workloads: a cluster, and applications that want more than it has.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "bench/scenario/steps.h"

namespace allot::bench {

struct WorkloadShape {
  std::string_view name;
  std::vector<int> fanout = {4, 5, 10};  // Children of each queue, level by level.
  int nodes = 5000;
  int apps = 2000;
  int per_heartbeat = 8;
  bool labelled = false;  // Also turns on dominant-resource comparison and GPUs.
  bool local = false;
  int stuck_percent = 0;  // Of the leaves, whose users are held at their limit.
};

const std::vector<WorkloadShape>& workload_shapes();
std::optional<WorkloadShape> workload_shape(std::string_view name);

Scenario make_workload(const WorkloadShape& shape, std::uint64_t seed = 1);

}  // namespace allot::bench
