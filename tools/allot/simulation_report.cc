#include "tools/allot/simulation_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "bench/io/json_output.h"
#include "tools/allot/console.h"

namespace allot::tools {
namespace {

using bench::Json;
using bench::QueueSummary;

constexpr std::size_t kReasonsShown = 8;

Json json_of(const bench::Spread& spread) {
  return {{"mean", spread.mean}, {"median", spread.median}, {"p95", spread.p95}, {"max", spread.longest}};
}

Json json_utilisation(const QueueSummary& queue, const bench::Size& total) {
  const ResourceTypes types = bench::trace_resource_types();
  Json json = Json::object();
  for (std::size_t type = 0; type < types.size(); ++type) {
    if (total[type] > 0) json[types[type].name] = queue.utilisation[type];
  }
  return json;
}

Json json_of(const QueueSummary& queue, const bench::Size& total) {
  return {{"queue", queue.path},
          {"leaf", queue.leaf},
          {"jobs_finished", queue.jobs_finished},
          {"tasks", queue.tasks},
          {"job_wait_seconds", json_of(queue.job_wait)},
          {"job_time_seconds", json_of(queue.job_time)},
          {"mean_task_wait_seconds", queue.mean_task_wait},
          {"guaranteed_share", queue.guaranteed_share},
          {"share", queue.share},
          {"utilisation", json_utilisation(queue, total)}};
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string queue_table(const std::vector<QueueSummary>& queues) {
  std::vector<std::vector<std::string>> rows = {
      {"queue", "jobs", "tasks", "guarantee", "share", "mean wait", "p95 wait", "mean time"}};
  for (const QueueSummary& queue : queues) {
    const std::string indent(2 * std::ranges::count(queue.path, '.'), ' ');
    const auto time = [&](double seconds) { return queue.tasks == 0 ? "-" : spoken_time(seconds); };
    rows.push_back({indent + printable(queue.path.substr(queue.path.rfind('.') + 1)),
                    grouped(queue.jobs_finished), grouped(queue.tasks), percent(queue.guaranteed_share),
                    percent(queue.share), time(queue.job_wait.mean), time(queue.job_wait.p95),
                    time(queue.job_time.mean)});
  }
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  std::string table;
  for (const auto& row : rows) {
    table += fmt::format("{:<{}}", row[0], widths[0]);
    for (std::size_t column = 1; column < row.size(); ++column)
      table += fmt::format("  {:>{}}", row[column], widths[column]);
    table += '\n';
  }
  return table;
}

std::string utilisation_line(const bench::Summary& summary) {
  const auto& used = summary.queues.front().utilisation;
  const std::string gpus = summary.total[bench::kGpus] > 0 ? ", GPUs " + percent(used[bench::kGpus]) : "";
  return fmt::format("Utilisation: memory {}, cores {}{}.\n", percent(used[kMemory]), percent(used[kCores]),
                     gpus);
}

std::string refusal_lines(const std::vector<bench::Refusal>& refusals) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const bench::Refusal& refusal : refusals) by_reason[refusal.reason].push_back(refusal.job);
  std::string lines;
  std::size_t shown = 0;
  for (const auto& [reason, jobs] : by_reason) {
    if (shown++ == kReasonsShown) return lines + "Other jobs were refused too: --json lists them all.\n";
    const std::string others =
        jobs.size() == 1 ? "" : fmt::format(" and {} more", grouped(std::ssize(jobs) - 1));
    lines += fmt::format("Refused {}{}: {}\n", printable(jobs.front()), others, printable(reason));
  }
  return lines;
}

}  // namespace

std::string spoken_time(double seconds) {
  constexpr double kMinute = 60;
  constexpr double kHour = 60 * kMinute;
  constexpr double kDay = 24 * kHour;
  if (seconds < 2 * kMinute) return fmt::format("{:.0f} s", seconds);
  if (seconds < 2 * kHour) return fmt::format("{:.1f} min", seconds / kMinute);
  if (seconds < 2 * kDay) return fmt::format("{:.1f} h", seconds / kHour);
  return fmt::format("{:.1f} d", seconds / kDay);
}

std::string as_json(const SimulationReport& report) {
  const bench::Summary& summary = report.summary;
  const QueueSummary& root = summary.queues.front();
  Json queues = Json::array();
  for (const QueueSummary& queue : summary.queues) queues.push_back(json_of(queue, summary.total));
  Json refusals = Json::array();
  for (const bench::Refusal& refusal : summary.refusals)
    refusals.push_back({{"job", refusal.job}, {"reason", refusal.reason}});
  return bench::to_line({{"jobs", report.jobs},
                         {"jobs_finished", root.jobs_finished},
                         {"jobs_refused", refusals.size()},
                         {"refusals", refusals},
                         {"balanced", report.balanced},
                         {"submits_retried", summary.retries},
                         {"tasks", root.tasks},
                         {"nodes", report.nodes},
                         {"heartbeats", report.heartbeats},
                         {"simulated_seconds", report.simulated_seconds},
                         {"wall_seconds", report.wall_seconds},
                         {"utilisation", json_utilisation(root, summary.total)},
                         {"queues", queues}});
}

std::string as_text(const SimulationReport& report) {
  const bench::Summary& summary = report.summary;
  const QueueSummary& root = summary.queues.front();
  return queue_table(summary.queues) + '\n' +
         fmt::format("{} of {} jobs finished on {} nodes in {} of virtual time. The books {}.\n",
                     grouped(root.jobs_finished), grouped(report.jobs), grouped(report.nodes),
                     spoken_time(report.simulated_seconds), report.balanced ? "balance" : "DO NOT BALANCE") +
         refusal_lines(summary.refusals) + utilisation_line(summary) +
         fmt::format("Placed {} tasks in {:.2f} s, {} a second.\n", grouped(root.tasks), report.wall_seconds,
                     grouped(std::llround(static_cast<double>(root.tasks) / report.wall_seconds)));
}

}  // namespace allot::tools
