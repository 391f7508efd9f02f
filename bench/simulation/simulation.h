#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "bench/simulation/cluster.h"
#include "bench/simulation/job_outcome.h"

namespace allot::bench {

struct SimulationOptions {
  Millis heartbeat{1000};
  std::int64_t users = 10;       // Jobs that name no user take these in turn.
  bool every_heartbeat = false;  // One at a time, even those that cannot change anything.
  // Called now and then.
  std::function<void(Millis elapsed, std::size_t jobs_resolved)> progress;
};

struct SimulationResult {
  std::vector<JobOutcome> jobs;
  Millis elapsed{};  // From the first arrival to the last end.
  std::int64_t heartbeats = 0;
  Status balanced;  // The audit passes, and the books are empty again.
};

// Runs `jobs`, which are in order of arrival, until each has finished or been refused.
SimulationResult simulate(Cluster& cluster, std::span<const Job> jobs, const SimulationOptions& options = {});

}  // namespace allot::bench
