#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "bench/simulation/simulation.h"

namespace allot::bench {

// In seconds.
struct Spread {
  double mean = 0;
  double median = 0;
  double p95 = 0;
  double longest = 0;
};

// A parent's figures cover the jobs of all its leaves.
struct QueueSummary {
  std::string path;
  bool leaf = false;
  std::int64_t jobs_finished = 0;
  std::int64_t tasks = 0;
  Spread job_wait;  // From a job's arrival to its first task.
  Spread job_time;  // From its arrival to its end.
  double mean_task_wait = 0;
  double guaranteed_share = 0;                        // Of the cluster's memory.
  double share = 0;                                   // Of the memory-time that all jobs used.
  std::array<double, kTraceResources> utilisation{};  // Of the cluster, over the whole run.
};

struct Refusal {
  std::string job;
  std::string reason;
};

struct Summary {
  std::vector<QueueSummary> queues;  // Root first, and each parent before its children.
  std::vector<Refusal> refusals;
  std::int64_t retries = 0;
  Size total;  // The cluster's resources.
};

Summary summarise(Cluster& cluster, std::span<const Job> jobs, const SimulationResult& result);

}  // namespace allot::bench
