#include "bench/simulation/summary.h"

#include <absl/strings/str_split.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace allot::bench {
namespace {

struct Sums {
  bool leaf = false;
  std::int64_t guaranteed_memory = 0;
  std::int64_t tasks = 0;
  double task_wait_ms = 0;
  std::array<double, kTraceResources> resource_ms{};
  std::vector<double> job_waits;
  std::vector<double> job_times;
};

double in_seconds(Millis time) { return std::chrono::duration<double>(time).count(); }

template <class Part, class Whole>
double ratio(Part part, Whole whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

Spread spread_of(std::vector<double> values) {
  if (values.empty()) return {};
  std::ranges::sort(values);
  const auto percentile = [&](std::size_t percent) {
    return values[(values.size() * percent + 99) / 100 - 1];
  };
  return {ratio(std::accumulate(values.begin(), values.end(), 0.0), values.size()), percentile(50),
          percentile(95), values.back()};
}

void add(Sums& sums, const Job& job, const JobOutcome& outcome) {
  sums.tasks += outcome.tasks_started;
  sums.task_wait_ms += outcome.task_wait_ms;
  for (std::size_t type = 0; type < kTraceResources; ++type) {
    sums.resource_ms[type] += outcome.task_run_ms * static_cast<double>(outcome.task_size[type]);
  }
  if (outcome.started) sums.job_waits.push_back(in_seconds(*outcome.started - job.arrival));
  if (outcome.finished) sums.job_times.push_back(in_seconds(*outcome.finished - job.arrival));
}

std::map<std::string, Sums> sum_by_queue(Cluster& cluster, std::span<const Job> jobs,
                                         std::span<const JobOutcome> outcomes) {
  std::map<std::string, Sums> sums;
  for (const QueueReport& queue : cluster.scheduler().queues()) {
    sums[queue.path] = {queue.leaf, queue.partitions.front().guaranteed[kMemory]};
  }
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    std::string path = outcomes[index].queue;
    if (path.empty()) continue;
    sums[path].leaf = true;  // It may have been created for the job, and removed since.
    for (std::size_t end = path.size(); end != path.npos; end = path.rfind('.')) {
      path.resize(end);
      add(sums[path], jobs[index], outcomes[index]);
    }
  }
  return sums;
}

std::vector<std::string> parts_of(const QueueSummary& queue) { return absl::StrSplit(queue.path, '.'); }

}  // namespace

Summary summarise(Cluster& cluster, std::span<const Job> jobs, const SimulationResult& result) {
  Summary summary;
  for (const Machine& machine : cluster.machines()) summary.total += machine.size;
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const JobOutcome& outcome = result.jobs[index];
    summary.retries += outcome.retries;
    if (outcome.refusal) summary.refusals.push_back({jobs[index].name, *outcome.refusal});
  }
  const std::map<std::string, Sums> by_queue = sum_by_queue(cluster, jobs, result.jobs);
  for (const auto& [path, sums] : by_queue) {
    QueueSummary queue{.path = path,
                       .leaf = sums.leaf,
                       .jobs_finished = std::ssize(sums.job_times),
                       .tasks = sums.tasks,
                       .job_wait = spread_of(sums.job_waits),
                       .job_time = spread_of(sums.job_times),
                       .mean_task_wait = ratio(sums.task_wait_ms / 1000, sums.tasks),
                       .guaranteed_share = ratio(sums.guaranteed_memory, summary.total[kMemory]),
                       .share = ratio(sums.resource_ms[kMemory], by_queue.at("root").resource_ms[kMemory])};
    for (std::size_t type = 0; type < kTraceResources; ++type) {
      queue.utilisation[type] =
          ratio(ratio(sums.resource_ms[type], result.elapsed.count()), summary.total[type]);
    }
    summary.queues.push_back(std::move(queue));
  }
  std::ranges::sort(summary.queues, {}, parts_of);
  return summary;
}

}  // namespace allot::bench
